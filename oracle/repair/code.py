"""A parsed program, with what the rules need to ask about it."""

import re
from bisect import bisect
from collections import defaultdict
from functools import cached_property

from oracle.build.source import Source
from oracle.repair.dialects import dialect_of
from oracle.repair.symptoms import Hints
from oracle.syntax import node_types as types
from oracle.syntax.cpp_types import NUMERIC, CppTypes
from oracle.syntax.liveness import dead_definitions
from oracle.syntax.macros import tree_with_macros
from oracle.syntax.structure import callee, defined_name, indentation, unbracketed
from oracle.syntax.tree import Node, tree_of
from oracle.syntax.variables import FLAG, NUMBER, Variable, is_read, is_used_as_object, resolve

#: How many variables are offered for one place. People confuse the names that they have just used.
_MOST_OF_ONE_KIND = 12
_MOST_NEARBY = 36
_RETURNS_NUMBER = re.compile(
    r"len|length|size|min|max|abs|sum|count|int|index\w*|find|bisect\w*|ord"
    r"|pow|sqrt|round|floor|ceil|gcd"
)

_ZEROS = {"long": "0L", "long long": "0LL", "size_t": "(size_t)0", "double": "0.0"}


class Code:
    """One version of the program under repair: its syntax tree, statements and variables."""

    def __init__(self, source: Source, hints: Hints | None = None) -> None:
        self.source = source
        self.hints = hints or Hints()
        self.grammar = source.language.grammar
        self.is_python = self.grammar == "python"
        self.is_c_or_cpp = self.grammar in ("c", "cpp")
        self.dialect = dialect_of(source)
        #: The macros that the build defines.
        self.defined = re.findall(r" -D(\w+)", source.language.build)
        if self.is_c_or_cpp:
            self.root = tree_with_macros(source.syntax, self.grammar, self.defined)
        else:
            self.root = tree_of(source.syntax)
        #: The functions that the judge calls, if the solution is not a whole program.
        self.entries = (
            {one.signature.name for one in source.caller.methods} if source.caller else set()
        )
        owners = [one.signature.owner for one in source.caller.methods] if source.caller else []
        self._named_outside = {*self.entries, *owners, *re.split(r"[.$]", source.main)}
        self._dead = dead_definitions(self.root, self._named_outside)
        self._dead_names = set(map(defined_name, self._dead))
        dead_nodes = {node for definition in self._dead for node in definition.walk()}
        #: Every node in order, except those of functions and classes that are never used.
        self.nodes = [node for node in self.root.walk() if node not in dead_nodes]
        self.statements = [node for node in self.nodes if node.is_statement]
        self._by_type: dict[str, list[Node]] = defaultdict(list)
        for node in self.nodes:
            if node.named:
                self._by_type[node.type].append(node)
        #: The variable that each identifier refers to. Other names, such as members, are absent.
        self.variable_at = resolve(self.root, self.all({"identifier"}), not self.is_python)
        self.variables = list(dict.fromkeys(self.variable_at.values()))
        self._types = CppTypes(self.root, self.variable_at) if self.is_c_or_cpp else None
        self._variables_named = defaultdict[str, list[Variable]](list)
        for variable in self.variables:
            self._variables_named[str(variable)].append(variable)
            if known := self.type_of(variable.binding):
                variable.kind = _kind(variable, known)
        self._nearby: dict[Node, list[Variable]] = {}
        self._visible: dict[Node, list[Variable]] = {}

    def all(self, wanted: set[str]) -> list[Node]:
        """Return the nodes of these types, in order."""
        found = (node for one in wanted for node in self._by_type.get(one, ()))
        return sorted(found, key=lambda node: (node.start, -node.end))

    def removals(self, new_text: str) -> dict[Node, str]:
        """Return changes that leave out the unused definitions, but none that `new_text` needs.

        A mutant of Python or Java is compiled several times as fast without its template. A judge's
        harness may use any definition, and C's macros may make any name.
        """
        if self.source.caller or self.grammar not in ("python", "java"):
            return {}
        dead, words = self._dead, set(re.findall(r"\w+", new_text))
        if words & self._dead_names:
            dead = dead_definitions(self.root, self._named_outside | words)
        return dict.fromkeys(dead, "pass" if self.is_python else "")

    def lean_text(self, changes: dict[Node, str]) -> str:
        """Return the program with some changes, and without the definitions that it cannot use."""
        removals = self.removals(" ".join(changes.values()))
        apart = {
            dead: text
            for dead, text in removals.items()
            if not any(dead in node or node in dead for node in changes)
        }
        return self.root.rewritten(apart | changes)

    def visible(self, site: Node) -> list[Variable]:
        """Return the variables that could be written at `site`, those used closest to it first."""
        if site not in self._visible:
            nearby = self._variables_near(site.statement or site)
            by_name = {str(one): one for one in nearby if one.is_visible(site)}
            self._visible[site] = list(by_name.values())
        return self._visible[site]

    def visible_of_kind(self, site: Node, kind: str) -> list[Variable]:
        return [one for one in self.visible(site) if one.kind == kind][:_MOST_OF_ONE_KIND]

    def fits(self, piece: Node, site: Node) -> bool:
        """Tell whether every variable in `piece` could be written at `site`."""
        used = (self.variable_at[node] for node in piece.walk() if node in self.variable_at)
        return all(one.binding in piece or one.is_visible(site) for one in used)

    def is_in_scope(self, text: str, site: Node) -> bool:
        """Tell whether `text` could be written at `site`, where its names may mean other things."""
        namesakes = (self._variables_named.get(name) for name in re.findall(r"\w+", text))
        return all(any(one.is_visible(site) for one in some) for some in namesakes if some)

    def closest_that_fit(self, pieces: list[Node], site: Node, most: int) -> list[Node]:
        """Of `pieces`, which are in order, return the nearest that could be written at `site`."""
        return [one for one in closest(pieces, site, 4 * most) if self.fits(one, site)][:most]

    def type_of(self, node: Node) -> str:
        """Return the type of a C or C++ expression, or "" if it is not known."""
        return self._types.of(node) if self._types else ""

    def type_named(self, text: str) -> str:
        """Return the C or C++ type that a text names, without aliases."""
        return self._types.expanded(text) if self._types else text

    def zero_like(self, node: Node) -> str:
        """Write 0 in the type of an expression, as C++'s `max` requires."""
        return _ZEROS.get(self.type_of(node), "0")

    def is_size(self, node: Node) -> bool:
        """Tell whether a value is the size of an array, either directly or through a constant."""
        value = next((outer for outer in node.upward() if outer.role == "value"), node)
        name, uses = value.parent.first, [node]
        if value.parent.type == "preproc_def":
            uses = [use for use in self.all({"identifier"}) if use.text == name.text]
        elif name in self.variable_at and (value is node or not node.function):
            uses = [node, *self.variable_at[name].uses]
        around = (outer for use in uses for outer in use.upward())
        return any(outer.role == "size" or outer.type == "dimensions_expr" for outer in around)

    def is_number(self, node: Node) -> bool:
        """Guess, without types, whether an expression is a number."""
        node = unbracketed(node)
        if known := self.type_of(node):
            return known in NUMERIC and known != "bool"
        if node in self.variable_at:
            return self.variable_at[node].kind == NUMBER
        if node.type in types.BINARIES or node.type in types.UNARIES:
            return self._operation_is_number(node)
        if node.type in types.CALLS:
            is_operand = node.parent.type in types.BINARIES and node.parent.operator.text != "in"
            return is_operand or bool(_RETURNS_NUMBER.fullmatch(callee(node).text))
        if node.type in types.SUBSCRIPTS or node.type in types.MEMBERS:
            is_object = is_used_as_object(node) or node.first.text == "System"
            return not (is_object or node.role == "function" or node.find("slice"))
        return node.type in types.NUMBERS or node.type == "cast_expression"

    @cached_property
    def numbers(self) -> list[Node]:
        """These are the expressions whose value is read and is a number."""
        return [node for node in self.nodes if self.is_number(node) and is_read(node)]

    def binary(self, left: object, operator: str, right: object) -> str:
        """Write `left + right`, with spaces if the author uses them."""
        gap = " " if self._spaces_operators or operator.isalpha() else ""
        return f"{left}{gap}{operator}{gap}{right}"

    def assignment(self, target: object, value: object, operator: str = "=") -> str:
        return self.binary(target, operator, value) + self.dialect.statement_end

    @cached_property
    def indent_step(self) -> str:
        """This is one level of the author's indentation."""
        steps = (
            indentation(one).removeprefix(indentation(one.parent.statement))
            for one in self.statements
        )
        return min(filter(None, steps), key=len, default="    ")

    @cached_property
    def _spaces_operators(self) -> bool:
        spaced = [one.operator.start > one.first.end for one in self.all(types.BINARIES)]
        return 2 * sum(spaced) >= len(spaced)

    def _variables_near(self, statement: Node) -> list[Variable]:
        def distance(variable: Variable) -> int:
            return min(abs(use.line - statement.line) for use in variable.uses)

        if statement not in self._nearby:
            in_scope = (v for v in self.variables if v.scope in statement or statement in v.scope)
            self._nearby[statement] = sorted(in_scope, key=distance)[:_MOST_NEARBY]
        return self._nearby[statement]

    def _operation_is_number(self, node: Node) -> bool:
        operator = node.operator.text
        if operator in ("+", "*"):  # Strings and lists have these too.
            return all(map(self.is_number, node.operands))
        if operator in ("<<", ">>"):  # C++ streams have these too.
            return self.is_number(node.first)
        return operator in types.ARITHMETIC_OPERATORS


def _kind(variable: Variable, known_type: str) -> str:
    if known_type in NUMERIC:
        return FLAG if known_type == "bool" else NUMBER
    is_iterator = known_type.endswith("[]") and variable.binder["type"].text == "auto"
    return f"iterator {known_type}*" if is_iterator else known_type


def closest(nodes: list[Node], site: Node, most: int) -> list[Node]:
    """Of `nodes`, which are in order, return the nearest to `site` that do not contain it."""
    middle = bisect(nodes, site.start, key=lambda node: node.start)
    around = nodes[max(0, middle - most) : middle + most]
    others = (node for node in around if site not in node)
    return sorted(others, key=lambda node: abs(node.start - site.start))[:most]
