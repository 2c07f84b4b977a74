"""The verdicts on real AtCoder submissions, with only the statement and a reference to go by.

    catch      a wrong submission of each task, with its author's accepted version as the reference
    accuse     an accepted submission of each task, with another author's as the reference
    several    as catch, for the tasks with several answers whose samples show Yes, No or -1

STATEMENTS is `data/statement` of github.com/Molmin/atcoder-problems, and CODE is `Code` of
github.com/appmlk/ConDefects. Tasks of contests whose number is divisible by 3 are passed over.
A check ends at its first sure failure, which is not shrunk. Times are CPU seconds.
"""

import json
import random
import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corpora import atcoder_body, is_held_out, open_atcoder_tasks
from submissions import cpu_seconds, fair_conditions

from oracle.checking.check import Check
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.search.events import Event, Found
from oracle.statements.sites import describe

#: `several` has few tasks, so it takes this many submissions of each.
_SUBMISSIONS_OF_SEVERAL = 2


class Failed(BaseException):
    """Ends a check at its first sure failure. Not an Exception, so nothing swallows it."""


def page_of(task: Path) -> str:
    return f"<html>{atcoder_body(task)}</html>"


def asks_whether_an_answer_exists(task: Path) -> bool:
    with suppress(OracleError):
        description = next(describe(page_of(task)))
        outputs = (sample.output for sample in description.samples)
        has_word = any(re.match(r"(?i)(yes|no|-1)\n", output) for output in outputs)
        return description.answers.are_several and has_word
    return False


def pairs(options: Namespace) -> Iterator[tuple[str, Path, Path]]:
    """Yield, for each task that has one, a program to check and its reference."""
    for task in open_atcoder_tasks(options.code):
        if (options.only and task not in options.only) or not (options.statements / task).is_dir():
            continue
        folders = sorted((options.code / task / options.language).glob("*"))
        random.Random(task).shuffle(folders)
        accepted = [path for folder in folders for path in folder.glob("correctVersion.*")]
        if options.job == "catch" and accepted:
            yield task, accepted[0].with_stem("faultyVersion"), accepted[0]
        elif options.job == "accuse" and len(accepted) > 1:
            yield task, accepted[1], accepted[0]
        elif options.job == "several" and asks_whether_an_answer_exists(options.statements / task):
            for path in accepted[:_SUBMISSIONS_OF_SEVERAL]:
                yield task, path.with_stem("faultyVersion"), path


def checked(page: Path, program: Path, reference: Path, options: Namespace) -> dict[str, Any]:
    def stop_at_failure(event: Event) -> None:
        if isinstance(event, Found) and not event.finding.confirmed.doubts:
            raise Failed(event.finding.confirmed.trial)

    began = cpu_seconds()
    request = Request(str(page), options.lang, reference=reference, seed=1, jobs=1)
    check = Check(str(program), request, stop_at_failure, lambda: cpu_seconds() / options.share)
    try:
        report = check.run()
        result = {"verdict": str(report.verdict), "cases": report.cases, "message": report.message}
        result["doubts"] = [f"{note.id}: {note.message}" for note in report.doubts]
        result["input"] = report.counterexample and report.counterexample.input[:400]
    except Failed as failure:
        (trial,) = failure.args
        result = {"verdict": str(trial.verdict), "input": trial.case.text[:400]}
    return result | {"seconds": round(cpu_seconds() - began, 1)}


def run_checks(options: Namespace, scratch: Path) -> None:
    """Print a line of JSON for each check, which holds the failing input, and then the totals."""
    verdicts: dict[str, Counter[str]] = {"tuned on": Counter(), "held out": Counter()}
    with fair_conditions():
        for task, program, reference in list(pairs(options))[options.skip : options.tasks]:
            page = scratch / f"{task}.html"
            page.write_text(page_of(options.statements / task))
            result = checked(page, program, reference, options)
            print(json.dumps({"task": task, "program": program.parent.name} | result), flush=True)
            verdicts["held out" if is_held_out(task) else "tuned on"][result["verdict"]] += 1
    for part, counts in verdicts.items():
        print(f"{part}: {counts.total()} checks; {dict(counts)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("catch", "accuse", "several"))
    parser.add_argument("statements", type=Path)
    parser.add_argument("code", type=Path)
    parser.add_argument("--tasks", type=int, help="take only the first so many")
    parser.add_argument("--skip", type=int, default=0, help="pass over the first so many checks")
    parser.add_argument("--only", nargs="+", metavar="TASK", help="check only these tasks")
    parser.add_argument("--language", default="Python", choices=("Python", "Java"))
    parser.add_argument("--lang", help="as for oracle check, such as pypy")
    parser.add_argument("--share", type=float, default=1, help="of the usual time, for each stage")
    with TemporaryDirectory() as scratch:
        run_checks(parser.parse_args(), Path(scratch))


if __name__ == "__main__":
    main()
