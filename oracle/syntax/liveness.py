"""Which functions and classes a program can use.

Contestants paste in long templates, and most of a template never runs. A definition is *live* if
live code has its name anywhere, even in a string, or if the runtime may call it unasked. That errs
towards live, so removing the dead definitions does not change what a program does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from oracle.syntax import node_types as types
from oracle.syntax.structure import defined_name
from oracle.syntax.tree import Node

#: The runtime calls these functions, although nothing in the program names them.
CALLED_IMPLICITLY = re.compile(r"main$|run$|compare|toString|equals|hashCode|iterator|__")
#: Python calls these methods of an object that stands in for a file or a dictionary.
_PROTOCOL_METHODS = {"read", "readline", "write", "flush", "close", "fileno", "keys"}
#: A class of C++ is always live, since its definition can declare a variable too.
_DEFINITIONS = types.FUNCTIONS | {"class_definition", "class_declaration"}


def dead_definitions(root: Node, entries: Iterable[str]) -> list[Node]:
    """Return the outermost definitions that are not live. A judge or a JVM calls `entries`."""
    mentioned, waiting = set(entries), [root]
    unmentioned = defaultdict[str, list[Node]](list)
    while waiting:
        node = waiting.pop()
        name = defined_name(node) if node.type in _DEFINITIONS and node.named else ""
        if (
            name.isidentifier()
            and name not in mentioned
            and not _may_be_called_implicitly(node, name)
        ):
            unmentioned[name].append(node)
            continue
        waiting += node.children
        if not node.children:
            for word in re.findall(r"\w+", node.text):
                mentioned.add(word)
                waiting += unmentioned.pop(word, ())
    return [node for nodes in unmentioned.values() for node in nodes]


def _may_be_called_implicitly(definition: Node, name: str) -> bool:
    if CALLED_IMPLICITLY.match(name) or definition.parent.type == "decorated_definition":
        return True
    owner = definition.parent.parent
    if definition.type != "method_declaration":
        return owner.type == "class_definition" and name in _PROTOCOL_METHODS
    # A Java method may implement or override one that the library calls.
    is_plain_class = owner.type == "class_declaration" and not (
        owner["superclass"] or owner["interfaces"]
    )
    is_static = any(word.type == "static" for word in definition.children[0].children)
    return not (is_static or is_plain_class)
