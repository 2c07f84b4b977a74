"""A program's text, with all that is known about it before it runs."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from oracle.build.calls.caller import Caller
from oracle.build.interactor import Interactor
from oracle.build.table import Language
from oracle.syntax.parsing import COMMENTS, Syntax, parse
from oracle.verdicts import Note

STDIN = "/dev/stdin"
STDOUT = "/dev/stdout"


@dataclass(frozen=True)
class Redirect:
    """A file that the program may open in place of a standard stream."""

    name: str
    #: STDIN or STDOUT.
    stream: str
    line: int


@dataclass(frozen=True)
class Source:
    #: What the user calls the program. It is the path of the file, if there is one.
    label: str
    text: str
    language: Language
    #: The name of the file in the build folder.
    file: str
    #: The main class, on the JVM.
    main: str = ""
    notes: tuple[Note, ...] = ()
    redirects: tuple[Redirect, ...] = ()
    #: Files of ours to put in the build folder, such as a harness. They cause no warning.
    headers: dict[str, bytes] = field(default_factory=dict)
    #: The user's other source files that it needs, by their paths from the build folder.
    neighbours: dict[str, bytes] = field(default_factory=dict)
    #: How to call it, if it is a function and not a whole program.
    caller: Caller | None = None
    #: The judge that it talks with, if its problem is interactive.
    interactor: Interactor | None = None
    #: Whether its text has probes, whose marks each run then collects. See `syntax/probes.py`.
    has_probes: bool = False
    #: Once it is built, the one of `language.standards` with which it compiled.
    standard: str = ""

    @property
    def syntax(self) -> Syntax:
        return parse(self.text, self.language.grammar)

    @property
    def trees(self) -> list[Syntax]:
        """The syntax trees of the source and of its neighbours."""
        others = (text.decode(errors="replace") for text in self.neighbours.values())
        return [self.syntax, *(parse(text, self.language.grammar) for text in others)]

    @property
    def folder(self) -> Path:
        return Path(self.label).resolve().parent

    def comments(self) -> list[str]:
        """Return the text of each comment, counting Python's docstrings as comments."""
        return [
            self.syntax.text(node)
            for node in self.syntax.find(*COMMENTS, "string")
            if node.type in COMMENTS or (node.parent and node.parent.type == "expression_statement")
        ]

    def with_notes(self, *notes: Note) -> Self:
        return replace(self, notes=(*self.notes, *notes))
