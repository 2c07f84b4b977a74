"""Save the inputs that a report mentions, and add their paths to the report."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from oracle.checking import store
from oracle.errors import Disagreement
from oracle.message import say
from oracle.problems.case import Case
from oracle.report.result import Report
from oracle.text import printable
from oracle.verdicts import Verdict


def saved(
    report: Report, case: Case, unshrunk: Case | None, folder: Path | None, words: Sequence[str]
) -> Report:
    """Save the counterexample. `words` is the command that replays it, without `--input`."""
    if not (example := report.counterexample or report.unsafe):
        return report
    try:
        path = _save(folder, report.problem or "", case)
        example = replace(example, path=path, replay=command([*words, "--input", path]))
        if unshrunk and unshrunk.text != example.input:
            other = _save(folder, f"{report.problem}-unshrunk", unshrunk)
            example = replace(example, unshrunk_path=other)
    except OSError as error:
        report = replace(report, warnings=(*report.warnings, store.not_saved(error)))
    if report.unsafe:
        return replace(report, unsafe=example)
    return replace(report, counterexample=example)


def our_bug(report: Report, error: Disagreement, folder: Path | None) -> Report:
    """Save the input with each reference's answer, since no `.out` can be trusted."""
    answers = {f"{name}.answer": answer for name, answer in error.answers.items()}
    try:
        where = str(store.save(folder, f"{error.problem}-disagreement", error.text, answers))
    except OSError:
        where = say("this input:\n{input}", input=error.text)
    message = say("{error}. Please report it, with {where}", error=str(error), where=where)
    return replace(report, verdict=Verdict.ERROR, message=message, _our_bug=True)


def command(words: Sequence[str]) -> str:
    """Quote words for a shell. A character that a terminal would act on is written as an escape."""

    def quoted(word: str) -> str:
        if printable(word) == word and not re.search("[\n\t]", word):
            return shlex.quote(word)
        return "$'" + "".join(map(escaped, word)) + "'"

    def escaped(letter: str) -> str:
        if printable(letter) == letter and letter not in "\n\t\\'":
            return letter
        return "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))

    return " ".join(map(quoted, words))


def _save(folder: Path | None, name: str, case: Case) -> str:
    beside = {} if case.expected is None else {"out": case.expected}
    return str(store.save(folder, name, case.text, beside))
