"""Put a harness around a function, in each language. `calls/__init__.py` explains harnesses.

The user's lines keep their numbers, so that errors and patches point at the right place.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from typing import Literal

from oracle.build.calls.caller import Harness, Method
from oracle.build.calls.nodes import missing_definitions
from oracle.build.calls.signatures import Signature
from oracle.build.source import Source

#: What a harness prints: the function's "result", its first "argument" after the call, "both" of
#: these as a pair, or the results of a list of "calls" to a class.
Prints = Literal["result", "argument", "both", "calls"]

_TEMPLATES = Path(__file__).parent / "calls"
#: It matches Java's package line, or the start of a file that has none.
_PACKAGE_LINE = re.compile(r"^\s*package\s+([\w.]+)\s*;|\A(?!.*^\s*package\s)", re.M | re.S)
#: The names that a judge imports from a module, where we cannot look them up: this machine may
#: not have a third-party library, and the judge supplies `os` without any of the names in it.
_LIBRARY_NAMES = {
    "os": (),
    "sortedcontainers": ("SortedDict", "SortedKeyList", "SortedList", "SortedSet"),
    "@datastructures-js/priority-queue": ("MaxPriorityQueue", "MinPriorityQueue", "PriorityQueue"),
    "@datastructures-js/queue": ("Queue",),
}
_CPP_FILE = "oracle_call.cpp"
_DECLARATIONS = ("class_declaration", "class_definition", "function_declaration")
#: The warm host decides from the names in a script what to import ahead, and what to watch. So
#: this script mentions every name of the solution, in a function that is never called.
_PYTHON_SCRIPT = """\
import oracle_harness
lambda: [{names}]
oracle_harness.main(*{arguments!r})
"""


def with_harness(source: Source) -> Source:
    """Return what the compiler is given. For a function, that includes the harness."""
    if not source.caller:
        return source
    harness, grammar = source.caller.harness, source.language.grammar
    text = harness.completed(source.text, grammar)
    if grammar == "java":
        return replace(source, text=_PACKAGE_LINE.sub(rf"\g<0>{harness.head}", text, count=1))
    if grammar == "cpp":  # The compiler quotes the lines with errors from the user's file.
        text = f'{harness.head}#line 1 "{source.file}"\n{text}'
        return replace(_with_files(source, {source.file: source.text}), text=text, file=_CPP_FILE)
    return replace(source, text=text)


def _python(source: Source, methods: list[Method], prints: Prints) -> tuple[Source, Harness]:
    """Add a script that loads the solution and calls it.

    Of the modules that the judge supplies, it imports only those whose names the source uses.
    """
    rules, used = source.language.rules, _undeclared_names(source)
    supplied = {module: _public_names(module) for module in rules.implicit_imports}
    modules = {one: bool(names) for one, names in supplied.items() if used & {one, *names}}
    signature = methods[0].signature
    depth = rules.recursion_limit if signature.owner else None
    names = (name for name in source.syntax.names | set(modules) if not iskeyword(name))
    callee = signature.owner, signature.name, prints, _void(methods)
    script = _PYTHON_SCRIPT.format(
        names=", ".join(sorted(names)),
        arguments=(source.file, modules, *callee, depth or 0),
    )
    harness = Harness(script="oracle_call.py")
    files = {harness.script: script, "oracle_harness.py": _template("call.py")}
    return _with_files(source, files), harness


def _void(methods: list[Method]) -> list[str]:
    return [one.signature.name for one in methods if one.is_void]


def _public_names(module: str) -> Sequence[str]:
    if module in _LIBRARY_NAMES:
        return _LIBRARY_NAMES[module]
    found = import_module(module)
    return getattr(found, "__all__", dir(found))


def _undeclared_names(source: Source) -> set[str]:
    """Return the names that the source uses, apart from those of its own classes and functions."""
    syntax = source.syntax
    return syntax.names - {syntax.field(node, "name") for node in syntax.find(*_DECLARATIONS)}


def _javascript(source: Source, methods: list[Method], prints: Prints) -> tuple[Source, Harness]:
    syntax, modules = source.syntax, source.language.rules.implicit_imports
    variables = {syntax.field(node, "name") for node in syntax.find("variable_declarator")}
    used = _undeclared_names(source) - variables
    supplied = {
        name: [module, name]
        for module in modules
        for name in _LIBRARY_NAMES.get(module, ())
        if name in used
    }
    if "lodash" in modules and "_" in used and syntax.has_tokens("_ ."):
        supplied["_"] = ["lodash", ""]
    signature = methods[0].signature
    callee = f"new {signature.owner}().{signature.name}" if signature.owner else signature.name
    if prints == "calls":
        callee = f"new {signature.owner}"
    call = f"(...oracle_values) => {callee}(...oracle_values)"
    settings = ", ".join(map(json.dumps, (prints, _void(methods), supplied)))
    new_node = '(kind, label) => new (kind === "TreeNode" ? TreeNode : ListNode)(label)'
    tail = f";({_template('call.js')})({call}, {settings}, {new_node});\n"
    return source, Harness(tail + missing_definitions(syntax, "javascript"))


def _java(source: Source, methods: list[Method], prints: Prints) -> tuple[Source, Harness]:
    signatures = [one.signature for one in methods]
    names = ", ".join(f'"{one.name}({_java_classes(one)})"' for one in signatures)
    call = f'{signatures[0].owner}.class, "{prints}", {names}'
    tail = missing_definitions(source.syntax, "java") + (
        "class OracleCall { public static void main(String[] none) throws Throwable {"
        f" oracle.Call.call({call}); }} }}\n"
    )
    package = _PACKAGE_LINE.search(source.text)
    main = f"{package[1]}.OracleCall" if package and package[1] else "OracleCall"
    packages = source.language.rules.implicit_imports
    files = {"oracle/Call.java": _template("Call.java")}
    if "javafx.util" in packages:
        files["javafx/util/Pair.java"] = _template("Pair.java")
    notes = tuple(note for note in source.notes if note.id != "java-class-name")
    head = "".join(f"import {package}.*; " for package in packages)
    return replace(_with_files(source, files), main=main, notes=notes), Harness(tail, head)


def _java_classes(signature: Signature) -> str:
    """Name the parameters' classes as reflection does, so `java.util.List<Long>[]` is `List[]`."""
    return ",".join(re.sub(r"<.*>|\w+\.", "", declared) for declared in signature.types)


def _cpp(source: Source, methods: list[Method], prints: Prints) -> tuple[Source, Harness]:
    signature = methods[0].signature
    body = _cpp_class(methods) if prints == "calls" else _cpp_function(signature, prints)
    tail = (
        f"signed main() {{ do {{\n{body}    oracle_call::print_output();\n"
        "} while (oracle_call::more());\n    return 0;\n}\n"
    )
    nodes = missing_definitions(source.syntax, "cpp")
    head = f'{_cpp_includes(source, signature)}#include "oracle_call.hpp"\n{nodes}'
    return _with_files(source, {"oracle_call.hpp": _template("call.hpp")}), Harness(tail, head)


def _cpp_arguments(signature: Signature) -> tuple[str, str]:
    """Return the statements that read the arguments, and the list that passes them."""
    reads, passed = "", []
    for number, parameter in enumerate(signature.parameters):
        name = f"oracle_{number}"
        reads += f"    static {parameter.type} {name}; oracle_call::read({name});\n"
        passed.append(name if parameter.by_reference else f"std::move({name})")
    return reads, ", ".join(passed)


def _cpp_function(signature: Signature, prints: Prints) -> str:
    reads, passed = _cpp_arguments(signature)
    callee = f"(new {signature.owner}())->{signature.name}" if signature.owner else signature.name
    result = f"{callee}({passed})"
    statements = {
        "result": f"oracle_call::write({result});",
        "argument": f"{result}; oracle_call::write(oracle_0);",
        "both": f"oracle_call::output += '['; oracle_call::write({result});"
        " oracle_call::output += ','; oracle_call::write(oracle_0); oracle_call::output += ']';",
    }
    return f"{reads}    {statements[prints]}\n"


def _cpp_class(methods: list[Method]) -> str:
    """Each call begins with the place of its method in `methods`."""
    owner, cases = methods[0].signature.owner, ""
    for number, method in enumerate(methods):
        reads, passed = _cpp_arguments(method.signature)
        call = f"oracle_self->{method.signature.name}({passed})"
        if number == 0:
            call = f"oracle_self = new {owner}({passed})"
        if number == 0 or method.is_void:
            call = f'{call}; oracle_call::output += "null"'
        else:
            call = f"oracle_call::write({call})"
        cases += f"  if (oracle_method == {number}) {{\n{reads}    {call};\n  }}\n"
    return (
        f"{owner} *oracle_self = nullptr;\n"
        "long oracle_count, oracle_method; oracle_call::read(oracle_count);\n"
        "while (oracle_count--) {\n"
        "  oracle_call::read(oracle_method); oracle_call::output += oracle_self ? ',' : '[';\n"
        f"{cases}}}\n"
        "    oracle_call::output += ']';\n"
    )


def _cpp_includes(source: Source, signature: Signature) -> str:
    """Return the `#include` lines that the judge would put before the source.

    A function outside any class that has includes of its own gets no more, since the names that
    they declare could clash with its own.
    """
    headers = source.language.rules.implicit_imports
    if headers and (signature.owner or not source.syntax.find("preproc_include")):
        return "".join(f"#include <{name}>\n" for name in headers) + "using namespace std;\n"
    # If the source has this header, it goes first, where it can be precompiled.
    return "#include <bits/stdc++.h>\n" if "bits/stdc++.h" in source.text else ""


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text()


def _with_files(source: Source, files: dict[str, str]) -> Source:
    added = {name: text.encode() for name, text in files.items()}
    return replace(source, headers=source.headers | added)


#: By grammar, the function that makes a harness. It is given the function to call, or else a
#: class's constructor and methods.
HARNESSES: dict[str, Callable[[Source, list[Method], Prints], tuple[Source, Harness]]] = {
    "python": _python,
    "javascript": _javascript,
    "java": _java,
    "cpp": _cpp,
}
