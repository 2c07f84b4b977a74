"""Find every template that needs translating. Run this file to see what each catalogue lacks."""

import ast
import os
import re
from collections.abc import Iterator
from errno import EACCES, EISDIR, ENOENT, ENOSPC, ENOTDIR, EROFS
from pathlib import Path

import polib

import oracle
from oracle.library import entries
from oracle.library.loading import built_in
from oracle.message import counted
from oracle.translation import CATALOGUES
from oracle.verdicts import Verdict

PACKAGE = Path(oracle.__file__).parent
#: The calls whose first argument is a template, or the name of an activity.
_SAYING = {"say", "_", "Began", "Turn"}
#: The calls whose texts reach the user, and so must be given messages.
_SHOWN = {"OracleError", "InputError", "Illegal", "UnknownProblem", "Note", "Step", "Visualisation"}
_TEXTS = ast.Constant | ast.JoinedStr
#: The expressions other than literals that `say` may be given. `_data` lists their values.
_DATA = {"mistake.message", "rarest", "stage", "verdict.value", "event.activity", "clue or ''"}
_DATA |= {"error.strerror or str(error)", "question.template", "turn.stage", "producer.stage"}
#: These have no words, but their order or their punctuation differs between languages.
_WORDLESS = {"{number:,} {stage}", "{number} {verdict}", "{one}; {other}"}
_ARGPARSE = (
    "usage: ",
    "options",
    "positional arguments",
    "show this help message and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "the following arguments are required: %s",
    "unrecognized arguments: %s",
    "expected one argument",
    "ignored explicit argument %r",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
)


def templates() -> set[str]:
    found = set(_data())
    for path in PACKAGE.rglob("*.py"):
        found.update(in_source(path.read_text(), path.name))
    for page in PACKAGE.glob("report/*.html"):
        found.update(text for _, text in re.findall(r"""say\((["'])(.*?)\1""", page.read_text()))
    return set(filter(_has_words, found))


def in_source(source: str, name: str = "") -> Iterator[str]:
    """Yield the templates in a module. Raise ValueError for one that is not a literal."""
    module = ast.parse(source)
    scopes = _scopes(module)
    for node in ast.walk(module):
        match node:
            case ast.Call(ast.Name("Producer"), [_, stage, *_]):
                yield from _values(stage, scopes, name)
            case ast.Call(ast.Name(called), [template, *_]) if called in _SAYING:
                yield from _values(template, scopes, name)
            case ast.Call(ast.Name(called), arguments) if called in _SHOWN:
                if any(map(_is_bare_sentence, arguments)):
                    raise ValueError(f"{name}:{node.lineno}: this sentence needs `say`")
            case ast.Call(ast.Name("counted"), [_, noun]):
                for one in _values(noun, scopes, name):
                    yield counted(1, one).template
                    yield counted(2, one).template


def faults(catalogue: Path, wanted: set[str]) -> dict[str, list[str]]:
    entries = polib.pofile(str(catalogue), check_for_duplicates=True).translated_entries()
    have = {entry.msgid: entry.msgstr for entry in entries}
    found = {
        "missing": wanted - have.keys(),
        "stale": have.keys() - wanted,
        "wrong placeholders": {one for one in have if _fields(one) != _fields(have[one])},
    }
    return {fault: sorted(templates) for fault, templates in found.items() if templates}


def _scopes(module: ast.Module) -> dict[ast.AST, list[ast.AST]]:
    """Map each node to the functions around it, the innermost first, and then the module."""
    scopes = {node: [module] for node in ast.walk(module)}
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef):
            scopes |= dict.fromkeys(ast.walk(function), (function, *scopes[function]))
    return scopes


def _values(node: ast.expr, scopes, file_name: str) -> list[str]:
    """Return the literal strings that an expression can be."""
    if ast.unparse(node) in _DATA:
        return []
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp():
            return _values(node.body, scopes, file_name) + _values(node.orelse, scopes, file_name)
        case ast.Name() if assigned := _assigned(node.id, scopes[node]):
            return [text for value in assigned for text in _values(value, scopes, file_name)]
    if file_name == "message.py":
        return []
    raise ValueError(f"{file_name}:{node.lineno}: `{ast.unparse(node)}` is not a literal template")


def _is_bare_sentence(node: ast.expr) -> bool:
    return isinstance(node, _TEXTS) and bool(re.search(r"[a-z]{2} [a-z]{2}", ast.unparse(node)))


def _assigned(name: str, scopes) -> list[ast.expr]:
    """Return what the innermost scope assigns to a name, except messages made from it."""
    for scope in scopes:
        values = [
            node.value
            for node in ast.walk(scope)
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
        ]
        if values:
            return [value for value in values if not ast.unparse(value).startswith("say(")]
    return []


def _data() -> Iterator[str]:
    yield from (*Verdict, "path", "comment", "sample", "pinned", "given", *_ARGPARSE)
    yield from map(os.strerror, (EACCES, EISDIR, ENOENT, ENOSPC, ENOTDIR, EROFS))
    for problem in map(built_in, entries()):
        known_bugs = problem.known_bugs
        yield from (mistake.message for mistake in known_bugs.mistakes)
        for case in problem.pinned()[0]:
            yield from known_bugs.traits(case.input)
            yield from known_bugs.own_traits(*case.input.arguments) if known_bugs.own_traits else ()


def _has_words(template: str) -> bool:
    """Tell a template that needs translating from one that only joins its parameters."""
    text = re.sub(r"\{.*?\}", "{}", template)
    return template in _WORDLESS or bool(re.search(r"[A-Za-z]{2}|\} [a-z]", text))


def _fields(template: str) -> set[str]:
    return set(re.findall(r"\{[^{}]*\}|[{}]|%(?:\(\w+\))?[sr]", template))


if __name__ == "__main__":
    for catalogue in sorted(CATALOGUES.glob("*.po")):
        for fault, found in faults(catalogue, templates()).items():
            print(f"# {catalogue.name}: {fault}\n")
            print(*(polib.POEntry(msgid=str(one)).__unicode__(100) for one in found), sep="\n")
