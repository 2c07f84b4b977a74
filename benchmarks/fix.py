"""Measure how often `oracle fix` patches real wrong programs, and whether its patches are right.

    python benchmarks/fix.py CONDEFECTS/Code STATEMENTS --sample 40 --log fix.jsonl

The first folder is laid out as `submissions.py` describes, and STATEMENTS has TASK/en.md for each
task. Each program is fixed from its statement alone. The reference is another author's accepted
solution, because `fix` borrows from the reference and the author's own would give the patch away.
That version is used afterwards, to test the patch on further inputs. If a patch is only too slow,
and the report says that PyPy is quick enough, the program is fixed again with `--lang pypy`.

With `--lftbench DATA` it also fixes the C++ submissions in that set's `data` folder, each with its
task's ground truth as the reference. They have no labelled line and no accepted version.

Only contests later than those that the edits' costs were fitted on are used. Every time, and
every budget, is in CPU seconds.
"""

import json
import random
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import astuple, replace
from difflib import SequenceMatcher
from functools import cache
from itertools import islice, takewhile, zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from submissions import cpu_seconds, fair_conditions

from oracle.build.languages import language_of
from oracle.build.quirks import make_source
from oracle.checking.catalogue import open_problem
from oracle.checking.check import Check
from oracle.checking.fix import Fix
from oracle.checking.patch_check import Previews
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.problems.problem import Problem
from oracle.report.result import Report
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.search.streams import Streams
from oracle.statements.loading import draft_from
from oracle.text import read_text

Row = dict[str, Any]

#: The first contest of each series that no cost was fitted on.
FIRST_CONTESTS = {"abc": 330, "arc": 170}
#: Two solutions whose words are this alike may well be by one author.
SAME_AUTHOR = 0.7
#: No check uses this seed.
FURTHER_SEED = 987_654
#: An audit makes inputs for this long, and then runs them for as long again.
AUDIT_SECONDS = 1


def is_measured(task: str) -> bool:
    """Contests whose number is divisible by 3 are held back from every benchmark."""
    series, number = task[:3], int(task[3:6])
    return series in FIRST_CONTESTS and number >= FIRST_CONTESTS[series] and number % 3 != 0


@cache
def is_fully_read(statement: Path) -> bool:
    """With a constraint unread or several right answers, a failure might be no mistake."""
    try:
        draft = draft_from(str(statement))
    except OracleError:
        return False
    return not draft.unread and "SEVERAL_ANSWERS" not in draft.text


def reference_for(faulty: Path) -> Path | None:
    """Choose another author's accepted solution, in the same language if there is one."""
    own = read_text(faulty).split()
    accepted = sorted(faulty.parents[2].glob("*/*/correctVersion.*"))
    accepted.sort(key=lambda path: path.suffix != faulty.suffix)
    for path in accepted:
        similarity = SequenceMatcher(None, own, read_text(path).split()).ratio()
        if path.parent != faulty.parent and similarity < SAME_AUTHOR:
            return path
    return None


def requests(code: Path, statements: Path, language: str) -> Iterator[tuple[Path, Request]]:
    """Yield the programs that can be measured, in a seeded shuffle."""
    programs = sorted(code.glob(f"*/{language}/*/faultyVersion.*"))
    random.Random(1).shuffle(programs)
    for faulty in programs:
        task = faulty.parents[2].name
        statement = statements / task / "en.md"
        if is_measured(task) and is_fully_read(statement) and (reference := reference_for(faulty)):
            yield faulty, Request(str(statement), reference=reference, seed=1, jobs=1)


def lftbench(data: Path, statements: Path, half: int) -> Iterator[tuple[Path, Request]]:
    """Yield every second program, in a seeded shuffle. The rules were tuned on half 0."""
    programs = sorted(data.glob("submissions/cpp/*.cpp"))
    programs = [program for program in programs if is_measured(program.name)][half::2]
    random.Random(1).shuffle(programs)
    for program in programs:
        task = program.name.partition("_")[0]
        statement = statements / f"{task[:-1]}_{task[-1]}" / "en.md"
        reference = data / "ground_truth" / "cpp" / f"{task}.cpp"
        yield program, Request(str(statement), reference=reference, seed=1, jobs=1)


def attempt(faulty: Path, request: Request, again: bool) -> Row:
    began, shown = cpu_seconds(), []
    previews = Previews(lambda _: shown.append(cpu_seconds()))
    fix = Fix(str(faulty), request, clock=cpu_seconds, previews=previews)
    report = fix.run()
    row: Row = {"file": str(faulty), "language": report.language, "verdict": report.verdict}
    labels = faulty.with_name("faultLocation.txt")
    row["label"] = list(map(int, labels.read_text().split())) if labels.exists() else []
    row |= {"seconds": cpu_seconds() - began, "message": report.message[:200]}
    if fixing := report._fixing:
        row |= {"tried": fixing.tried, "checks": len(shown), "obstacle": fixing.obstacle}
        row["lines"] = [patch.line for patch in fixing.patches]
        row["suspect"] = fixing.suspect and astuple(fixing.suspect)
        if nearest := fixing.unverified:
            row |= {"nearest": nearest.line, "its verdict": nearest.check.verdict}
            advice = [note.message for note in nearest.check.warnings if note.id == "try-pypy"]
            if any("it took" in words for words in advice):
                as_pypy = attempt(faulty, replace(request, lang="pypy"), again)
                return as_pypy | {"language": report.language, "as pypy": True}
        if row["label"] and not fixing.patches:
            row["disputed"] = fails_on(faulty.with_stem("correctVersion"), request, report)
        for best in fixing.patches[:1]:
            row |= {
                "diff": best.diff,
                "flaw": best.flaw,
                "shown": min(shown, default=cpu_seconds()) - began,
                "passed": best.passed,
                "warnings": [note.id for note in best.check.warnings] if best.check else [],
            }
            if again:
                row["again"] = whole_check(faulty, best.source, request)
            row |= audit(faulty, best.source, request) if row["label"] else {"audited": 0}
    return row


def whole_check(faulty: Path, patched: str, request: Request) -> str:
    """Return the verdict of an ordinary check of a patched program, on another seed."""
    with TemporaryDirectory() as folder:
        path = Path(folder, faulty.name)
        path.write_text(patched, encoding="utf-8")
        return (
            Check(str(path), replace(request, seed=FURTHER_SEED), clock=cpu_seconds).run().verdict
        )


def built(problem: Problem, path: Path, text: str) -> Program:
    source = make_source(str(path), text, language_of(path, problem.judge))
    return Program(source, source.language.allow(problem.limits))


def fails_on(accepted: Path, request: Request, report: Report) -> bool:
    """If the accepted version fails on the counterexample too, the reference is in doubt."""
    with closing(open_problem(request.problem, request)) as problem:
        case = problem.read(report.counterexample.input)
        with built(problem, accepted, read_text(accepted)) as program:
            run = program.run(Job(case.text), program.limits.seconds)
        return not run.fault and not problem.accepts(case, run.stdout)


def named_line(row: Row) -> int | None:
    """Return the first line that the report names, if it names any."""
    return next(iter(row["lines"] or row["suspect"] or ()), row.get("nearest"))


def audit(faulty: Path, patched: str, request: Request) -> Row:
    """Count the further inputs that the author's accepted version gets right and a patch wrong."""
    with closing(open_problem(request.problem, request)) as problem:
        deadline = cpu_seconds() + AUDIT_SECONDS
        stream = takewhile(
            lambda _: cpu_seconds() < deadline, Streams(problem).varied(FURTHER_SEED)
        )
        cases = list({case.text: case for case in stream if case and case.expected}.values())

        def results(text: str, cases: list[Any]) -> dict[Any, bool]:
            with built(problem, faulty, text) as program:
                deadline = cpu_seconds() + AUDIT_SECONDS
                in_time = takewhile(lambda _: cpu_seconds() < deadline, cases)
                runs = program.run_all((Job(case.text) for case in in_time), program.limits.seconds)
            pairs = zip(cases, runs, strict=False)
            return {
                case: not run.fault and problem.accepts(case, run.stdout) for case, run in pairs
            }

        ours = results(patched, cases)
        wrong = [case for case, is_right in ours.items() if not is_right]
        accepted = read_text(faulty.with_stem("correctVersion"))
        differs = sum(results(accepted, wrong).values()) if wrong else 0
    return {"audited": len(ours), "differs": differs}


def summary(rows: list[Row]) -> str:
    failing = [row for row in rows if "tried" in row and not row.get("disputed")]
    patched = [row for row in failing if row["lines"]]
    figures: dict[str, object] = {
        "programs": len(rows),
        "verdicts": dict(Counter(str(row["verdict"]) for row in rows)),
        "found wrong": len(failing),
        "left out, since the accepted version differs from the reference too": sum(
            bool(row.get("disputed")) for row in rows
        ),
        "patched": len(patched),
        "of those, only as PyPy": sum("as pypy" in row for row in patched),
        "first line named is the labelled one": sum(
            named_line(row) in row["label"] for row in failing
        ),
        "with a flaw": sum(bool(row["flaw"]) for row in patched),
        "first patch on the labelled line": sum(row["lines"][0] in row["label"] for row in patched),
        "no patch, but a line named": sum(bool(row["suspect"]) for row in failing),
        "that line the labelled one": sum(
            row["suspect"][0] in row["label"] for row in failing if row["suspect"]
        ),
        "any patch on it": sum(bool(set(row["lines"]) & set(row["label"])) for row in patched),
        "differ from the accepted version": sum(bool(row.get("differs")) for row in patched),
    }
    if checked_again := Counter(row["again"] for row in patched if "again" in row):
        figures["verdicts of an ordinary check of the patch"] = dict(checked_again)
    if patched:
        figures["median inputs of the patch's check"] = median(row["passed"] for row in patched)
        figures["median further inputs"] = median(row["audited"] for row in patched)
        figures["median seconds to a candidate"] = round(median(row["shown"] for row in patched), 1)
        figures["median seconds if patched"] = round(median(row["seconds"] for row in patched), 1)
        figures["median seconds"] = round(median(row["seconds"] for row in rows), 1)
    return "".join(f"\n  {label}: {figure}" for label, figure in figures.items())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("code", type=Path)
    parser.add_argument("statements", type=Path)
    parser.add_argument("--sample", type=int, default=100, help="so many of each language")
    parser.add_argument("--skip", type=int, default=0, help="but not the first so many")
    parser.add_argument("--languages", nargs="*", default=["Python", "Java"])
    parser.add_argument("--lftbench", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1, help="of lftbench")
    parser.add_argument("--time", type=float, help="seconds to look for each patch")
    parser.add_argument("--again", action="store_true", help="give each patch an ordinary check")
    parser.add_argument("--log", type=Path, help="a line of JSON for each; a second run resumes")
    options = parser.parse_args()
    logged = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    rows = {row["file"]: row for row in map(json.loads, logged)}
    samples = [
        islice(requests(options.code, options.statements, language), options.skip, options.sample)
        for language in options.languages
    ]
    if options.lftbench:
        programs = lftbench(options.lftbench, options.statements, options.half)
        samples.append(islice(programs, options.skip, options.sample))
    with fair_conditions():
        for faulty, request in (job for jobs in zip_longest(*samples) for job in jobs if job):
            if str(faulty) not in rows:
                rows[str(faulty)] = attempt(
                    faulty, replace(request, time=options.time), options.again
                )
                if options.log:
                    with options.log.open("a") as log:
                        print(json.dumps(rows[str(faulty)]), file=log)
    for language in sorted({str(row["language"]) for row in rows.values()}):
        print(language, summary([row for row in rows.values() if str(row["language"]) == language]))


if __name__ == "__main__":
    main()
