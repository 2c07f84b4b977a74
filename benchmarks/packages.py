"""Measure `oracle audit` on real packages.

    packages.py verdicts PACKAGE...   do the solutions get the verdicts that the package promises?
    packages.py hidden PACKAGE...     which wrong solutions are caught with only the samples left?
    packages.py gaps PACKAGE...       what does a whole audit find?
    packages.py peers PACKAGE...      the CPU time to judge everything, beside bt and verifyproblem

Each prints a line of JSON for each package, and then the totals. No package is changed, and
the clock is one of CPU seconds.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from submissions import cpu_seconds

from oracle.audit import steps
from oracle.audit.report import AuditReport
from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.problems.packages import load_package
from oracle.verdicts import Verdict

_TABLE = ("read_tests", "validate_tests", "judge_solutions")
#: A solution that cannot run here, as one in Python 2, does not count against its package.
_CUT_SHORT = ("out-of-time", "test-left-out", "nothing-judged", "unchecked", "step-failed")
_OF_LEGAL_INPUTS = ("wrong-solution-passes", "accepted-solution-fails", "mutant-survives")
_PEERS = {
    "bt": ["bt", "run", "--jobs", "1", "--no-bar", "--no-generate", "--all"],
    "verifyproblem": ["verifyproblem", ".", "--parts", "submissions", "--threads", "1"],
}

Result = dict[str, Any]


def audited(package: Path, seconds: float, *names: str, limit: float | None = None) -> AuditReport:
    chosen = [step for step in steps.STEPS if not names or step.run.__name__ in names]
    request = Request(str(package), seed=1, jobs=1, time=seconds, time_limit=limit)
    return steps.audit(request, steps=chosen, clock=cpu_seconds)


def validator_kind(package: Path) -> str:
    paths = load_package(package).validators
    text = "".join(path.read_text(errors="replace") for path in paths)
    headers = (name for name in ("validator.h", "validation.h", "testlib.h") if name in text)
    return "ctd" if any(path.suffix == ".ctd" for path in paths) else next(headers, "other")


def validated(package: Path, report: AuditReport) -> dict[str, int]:
    """Count the new inputs that a report calls legal, and those that the validators refuse."""
    texts = [one.input for one in report.findings if one.id in _OF_LEGAL_INPUTS and one.input]
    with closing(open_problem(str(package), Request(jobs=1), timed=False)) as problem:
        validators = problem.programs.real_validators
        refusals = validators(texts) if validators else []
    return {"inputs validated": len(refusals), "refused": sum(map(bool, refusals))}


def verdicts(package: Path, seconds: float) -> Result:
    report = audited(package, seconds, *_TABLE)
    otherwise = {row.solution: row.verdict for row in report.rows if not row.keeps_promise}
    is_cut_short = any(note.id in _CUT_SHORT for note in report.left_out)
    is_as_promised = not (is_cut_short or otherwise or report.findings)
    return {
        "totals": {"packages": 1, "as promised": is_as_promised, "solutions": len(report.rows)},
        "otherwise": otherwise,
        "time limit": report.time_limit,
        "said": [one.message for one in (*report.findings, *report.left_out)],
    }


def hidden(package: Path, seconds: float) -> Result:
    """The time limit is the whole package's, since the samples are too small to derive it from.

    To save time, only the first two accepted solutions are kept.
    """

    def secrets(folder: str, names: list[str]) -> list[str]:
        is_secret = "secret" in Path(folder).relative_to(package).parts
        return [one for one in names if is_secret and one.endswith((".in", ".ans"))] + [
            "generators"
        ]

    limit = _time_limit(package)
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(package, Path(folder, package.name), ignore=secrets)
        for path in sorted(copy.glob("submissions/accepted/*.*"), key=_is_not_cpp)[2:]:
            path.unlink()
        searching = (*_TABLE, "_prepare", "break_survivors")
        report = audited(copy, seconds, *searching, limit=limit)
    broken = {one.path for one in report.findings if one.input is not None}
    wrong = [row for row in report.rows if row.mark == "wrong"]
    by_samples = [row for row in wrong if row.verdict is not Verdict.AC]
    missed = [row.solution for row in wrong if row not in by_samples and row.solution not in broken]
    kind, caught = validator_kind(package), len(wrong) - len(missed)
    return {
        "totals": {
            f"{kind} wrong": len(wrong),
            f"{kind} caught": caught,
            "by samples": len(by_samples),
            **validated(package, report),
        },
        "missed": missed,
        "accused": [
            (one.message, one.input) for one in report.findings if one.id.startswith("accepted")
        ],
        "said": [note.message for note in (*report.tried, *report.left_out)],
    }


def gaps(package: Path, seconds: float) -> Result:
    report = audited(package, seconds)
    findings = [
        {key: text and text[:600] for key, text in vars(finding).items()}
        for finding in report.findings
    ]
    said = [note.message for note in (*report.tried, *report.left_out)]
    kinds = dict.fromkeys((finding.id for finding in report.findings), 1)
    return {
        "totals": {"packages": 1, **kinds, **validated(package, report)},
        "findings": findings,
        "said": said,
    }


def peers(package: Path, seconds: float) -> Result:
    """Every tool starts with nothing built. A peer that is not on PATH is left out."""
    table = f"from packages import *; verdicts(Path.cwd(), {seconds})"
    commands = {"oracle": [sys.executable, "-c", table]}
    commands |= {name: words for name, words in _PEERS.items() if shutil.which(words[0])}
    times, statuses = {}, {}
    for name, command in commands.items():
        with TemporaryDirectory() as folder:
            copy = shutil.copytree(package, Path(folder, package.name))
            places = {
                "XDG_CACHE_HOME": folder,
                "TMPDIR": folder,
                "PYTHONPATH": str(Path(__file__).parent),
            }
            if name == "bt":  # It no longer reads the legacy version.
                subprocess.run(["bt", "upgrade"], cwd=copy, capture_output=True, check=False)
            began = cpu_seconds()
            ran = subprocess.run(
                command, cwd=copy, env=os.environ | places, capture_output=True, check=False
            )
            times[name], statuses[name] = round(cpu_seconds() - began, 1), ran.returncode
    return {"totals": times, "statuses": statuses}


def _is_not_cpp(path: Path) -> tuple[bool, str]:
    return path.suffix not in (".cpp", ".cc"), path.name


def _time_limit(package: Path) -> float:
    with closing(open_problem(str(package), Request(jobs=1))) as problem:
        return problem.limits.seconds


def main() -> None:
    measures: dict[str, Callable[[Path, float], Result]] = {
        measure.__name__: measure for measure in (verdicts, hidden, gaps, peers)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("packages", nargs="+", type=Path)
    parser.add_argument("--time", type=float, default=300, help="the seconds of each audit")
    arguments = parser.parse_args()
    totals = Counter[str]()
    for package in arguments.packages:
        began = cpu_seconds()
        try:
            result = measures[arguments.measure](package.resolve(), arguments.time)
        except OracleError as error:
            result = {"totals": {"packages": 1}, "error": str(error)}
        totals.update(result["totals"])
        cpu = round(cpu_seconds() - began, 1)
        print(json.dumps({"package": package.name, "cpu": cpu, **result}), flush=True)
    print(json.dumps(totals))


if __name__ == "__main__":
    main()
