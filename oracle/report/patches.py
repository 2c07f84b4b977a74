"""Put what `fix` found into rows and sentences, for the terminal and the HTML page alike."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from oracle.message import counted, plain_text, say
from oracle.report import words
from oracle.report.result import Fixing, Patch, Report
from oracle.verdicts import Verdict

#: More of an output than this does not fit in a sentence.
_MAX_QUOTED_CHARACTERS = 60


class Row(NamedTuple):
    """This is one line of source. Its `mark` is that of a diff. An added line has no `number`."""

    number: int | None
    mark: str
    text: str


def heading(fixing: Fixing) -> str:
    if not fixing.suspect:
        return _outcome(fixing)
    return say(
        "{outcome} Look first at line {line}: an edit there corrects {corrected} of {failures}"
        " failing inputs that were tried.",
        outcome=_outcome(fixing),
        line=fixing.suspect.line,
        corrected=fixing.suspect.corrected,
        failures=fixing.suspect.failures,
    )


def _outcome(fixing: Fixing) -> str:
    edits = counted(fixing.tried, "edit")
    if fixing.patches:
        found = "Found a patch for line {line}, after trying {edits}:"
        return say(found, line=fixing.patches[0].line, edits=edits)
    if fixing.unverified and fixing.unverified.check:
        found = "No patch passed its check. This edit of line {line} came nearest, with {verdict}:"
        verdict = words.VERDICTS[fixing.unverified.check.verdict]
        return say(found, line=fixing.unverified.line, verdict=verdict)
    if fixing.obstacle:
        return say("No patch: {reason}. It tried {edits}.", reason=fixing.obstacle, edits=edits)
    if fixing.exhausted:
        advice = (
            "No patch: none of the {edits} that oracle knows for this program corrects it. Follow"
            " your program on the input above to see where it goes wrong."
        )
        return say(advice, edits=edits)
    advice = "No patch among {edits} in {seconds:.0f} s. A longer --time tries more."
    return say(advice, edits=edits, seconds=fixing.seconds)


def to_show(fixing: Fixing) -> tuple[Patch, ...]:
    return (fixing.unverified,) if fixing.unverified else fixing.patches


def rival_heading(patch: Patch) -> str:
    return say("Or change line {line} instead:", line=patch.line)


def candidate_heading(patch: Patch) -> str:
    return say("Likely patch for line {line}, not yet verified. Checking it now:", line=patch.line)


def withdrawal(patch: Patch) -> str:
    words = (
        "Withdrawn: the likely patch for line {line} did not pass its check, so do not apply it."
    )
    return say(words, line=patch.line)


def rows(patch: Patch) -> Iterator[Row]:
    number = 0
    for line in patch.diff.split("\n")[2:-1]:
        if hunk := re.match(r"@@ -(\d+)", line):
            if number:
                yield Row(None, " ", "...")
            number = int(hunk[1])
        elif line.startswith("+"):
            yield Row(None, "+", line[1:].expandtabs(4))
        elif not line.startswith("\\"):
            yield Row(number, line[0], line[1:].expandtabs(4))
            number += 1


def remarks(report: Report, fixing: Fixing, patch: Patch) -> Iterator[tuple[str, str]]:
    """Yield the labelled lines that follow a patch."""
    for summary in patch.summaries:
        yield say("Change"), summary
    inputs = counted(patch.passed, "input")
    if not patch.check:
        short_check = "It passes {inputs} from the check above, but had no check of its own."
        yield say("Checked"), say(short_check, inputs=inputs)
        return
    yield say("Effect"), _effect(report, patch)
    if not patch.is_verified:
        yield say("But"), words.as_sentence(patch.flaw or words.headline(patch.check))
        yield from _new_warnings(patch.check, report)
        yield say("Not written"), say("Only a patch whose check is AC is applied.")
        return
    evidence = "It passes {inputs} in a new check (seed {seed}). That is evidence, not proof."
    yield say("Checked"), say(evidence, inputs=inputs, seed=patch.check.seed)
    yield from _limits_of(patch.check, report)
    if patch.flaw:
        yield say("But"), words.as_sentence(patch.flaw)
    if patch is fixing.patches[0]:
        yield _next_step(fixing)


def as_json(fixing: Fixing | None) -> dict[str, object]:
    """Return the keys that `fix --json` adds to those of `check`."""
    if not fixing:
        return {"patches": [], "unverified": None, "suspect": None, "edits": None}
    edits = {
        "tried": fixing.tried,
        "exhausted": fixing.exhausted,
        "obstacle": plain_text(fixing.obstacle) or None,
    }
    return {
        "patches": list(map(_patch_as_json, fixing.patches)),
        "unverified": fixing.unverified and _patch_as_json(fixing.unverified),
        "suspect": fixing.suspect and asdict(fixing.suspect),
        "edits": edits,
    }


def _patch_as_json(patch: Patch) -> dict[str, object]:
    return {
        "line": patch.line,
        "diff": patch.diff,
        "source": patch.source,
        "summary": " ".join(patch.summaries),
        "passed": patch.passed,
        "flaw": plain_text(patch.flaw) or None,
        "check": patch.check.as_json() if patch.check else None,
    }


def _limits_of(check: Report, original: Report) -> Iterator[tuple[str, str]]:
    """Say how far the patch's check reached, and what it left out or warned of that is new."""
    if check._reach_summary:
        yield say("Reach"), check._reach_summary
    for note in check.left_out:
        if check.passed and note not in original.left_out:
            yield say("Left out"), words.as_sentence(note.message)
    yield from _new_warnings(check, original)


def _new_warnings(check: Report, original: Report) -> Iterator[tuple[str, str]]:
    already_shown = {note.id for note in original.warnings}
    for note in check.warnings:
        if note.id not in already_shown:
            yield say("Warning"), note.message


def _effect(report: Report, patch: Patch) -> str:
    assert report.counterexample
    before, after = _quoted(report.counterexample.actual), _quoted(patch.output)
    if report.verdict is Verdict.WA and before != after:
        effect = "On the input above it now prints {after}, not {before}."
        return say(effect, after=after, before=before)
    return say("On the input above it now runs to the end and prints {after}.", after=after)


def _next_step(fixing: Fixing) -> tuple[str, str]:
    if fixing.backup:
        done = say("The file is patched. The original is in {path}.", path=fixing.backup)
        return say("Written"), done
    if fixing.withheld:
        return say("Not written"), say(
            "With --strict, a patch that is still flawed is not applied."
        )
    return say("To apply"), say("Make the change yourself, or run this again with --write.")


def _quoted(output: str) -> str:
    text = "\\n".join(output.strip().splitlines())
    if not text:
        return say("nothing")
    if len(text) > _MAX_QUOTED_CHARACTERS:
        text = f"{text[:_MAX_QUOTED_CHARACTERS]}..."
    return f"`{text}`"
