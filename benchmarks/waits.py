"""How long a whole check takes: the first one on a problem, and then one of an edited file.

    waits.py [--other PATH/TO/oracle]... [--only WORD]... [--tasks CODE STATEMENTS]
             [--fix CODE STATEMENTS]

A first check starts from an empty cache. By default the checks are a right program for each
built-in problem and for a list, and a few in other languages, slow or wrong. Each `--other` install
is timed on the same files. `--tasks` times accepted programs on problems from statements instead,
and `--fix` times `oracle fix` on the wrong programs of `fix.py`, once each.
"""

import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from fix import requests

from oracle.library import entries

EXAMPLES = Path(__file__).parent.parent.absolute() / "examples"
LISTS = Path(__file__).absolute().with_name("lists")
OURS = str(Path(sys.executable).with_name("oracle"))
#: This draws a run out to 3 s on an input of 300x300 cells, and in proportion on a smaller one.
SLOW = """import atexit, os, time
until = time.process_time() + os.fstat(0).st_size / 60_000
@atexit.register
def linger():
    while time.process_time() < until: pass
"""
#: For each name, an example and the text to put before it.
OTHER_CHECKS = {
    "right C++ iceberg": ("iceberg/right/bfs.cpp", ""),
    "right Java iceberg": ("iceberg/right/bfs.java", ""),
    "right JavaScript islands": ("islands/right/stack.js", ""),
    "slow Python iceberg": ("iceberg/right/bfs.py", SLOW),
    "wrong Python iceberg": ("iceberg/wrong/melts-in-place.py", ""),
    "wrong C++ islands": ("islands/wrong/sizes-swapped.cpp", "#include <bits/stdc++.h>\n"),
    "endless loop": ("islands/right/bfs.py", "while True: pass\n"),
}


class Subject(NamedTuple):
    name: str
    #: The summary gives the median and the worst of each group.
    group: str
    suffix: str
    text: str
    #: The options that name its problem.
    options: list[str]
    command: str = "check"


class Timing(NamedTuple):
    wall: float
    cpu: float
    report: dict

    def __str__(self) -> str:
        report = self.report
        is_cut = any(note["id"] == "out-of-time" for note in report.get("left_out", ()))
        result = f"{report['verdict']}, {report['cases']:,} inputs{', cut short' if is_cut else ''}"
        if "patches" in report:
            result += ", patched" if report["patches"] else ", no patch"
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU; {result})"


def examples() -> Iterator[Subject]:
    for entry in entries():
        right = sorted((EXAMPLES / entry.name / "right").iterdir())
        path = next((one for one in right if one.suffix == ".py"), right[0])
        name = f"right {entry.name} ({path.name})"
        yield Subject(name, "built-in", path.suffix, path.read_text(), ["-p", entry.name])
    for language, suffix in ("Python", ".py"), ("C++", ".cpp"):
        options = ["-p", str(LISTS / "task.py"), "--reference", str(LISTS / f"prefix_sums{suffix}")]
        text = (LISTS / f"kadane{suffix}").read_text()
        yield Subject(f"right {language} on a list", "list", suffix, text, options)
    for name, (example, prefix) in OTHER_CHECKS.items():
        path, problem = EXAMPLES / example, example.partition("/")[0]
        yield Subject(name, "other", path.suffix, prefix + path.read_text(), ["-p", problem])


def tasks(code: Path, statements: Path, most: int) -> Iterator[Subject]:
    """Yield a seeded sample of accepted Python programs, each with itself as the reference.

    `code` is laid out as `submissions.py` says, and `statements` holds TASK/en.md. Every third
    contest is held out of all benchmarks.
    """
    names = [one.name for one in sorted(code.iterdir()) if (statements / one.name).is_dir()]
    names = [name for name in names if int(re.sub(r"\D", "", name.partition("_")[0]) or 0) % 3]
    names = [name for name in names if any((code / name).glob("*/*/correctVersion.py"))]
    for name in random.Random(1).sample(names, min(most, len(names))):
        path = min((code / name).glob("*/*/correctVersion.py"))
        options = ["-p", str(statements / name / "en.md"), "--reference", str(path)]
        yield Subject(name, "tasks", path.suffix, path.read_text(), options)


def wrong_programs(code: Path, statements: Path, skip: int, most: int) -> Iterator[Subject]:
    for language in "Python", "Java":
        for path, request in islice(requests(code, statements, language), skip, most):
            options = ["-p", request.problem, "--reference", str(request.reference)]
            name = f"{path.parents[2].name}/{path.parent.name}"
            yield Subject(name, language, path.suffix, path.read_text(), options, "fix")


def first_and_again(oracle: str, subject: Subject, jobs: list[str]) -> list[Timing]:
    # A header may still be being precompiled into the cache.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = dict.fromkeys(("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), home)
        timings = []
        # Each is a new file, so that no build or counterexample is kept.
        for edit in (1, 2) if subject.command == "check" else (1,):
            path = Path(home, f"edit-{edit}{subject.suffix}")
            path.write_text(subject.text + "\n" * edit)
            command = [oracle, subject.command, str(path), *subject.options, *jobs]
            command += ["--seed", "1", "--json"]
            timings.append(timed(command, os.environ | folders))
        return timings


def timed(command: list[str], environment: dict[str, str]) -> Timing:
    def children_cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began, cpu_before = time.perf_counter(), children_cpu()
    ran = subprocess.run(command, env=environment, capture_output=True)
    report = json.loads(ran.stdout or '{"verdict": "ERROR", "cases": 0}')
    return Timing(time.perf_counter() - began, children_cpu() - cpu_before, report)


def summary(timings: Sequence[Timing]) -> str:
    wall, cpu = [one.wall for one in timings], [one.cpu for one in timings]
    return (
        f"median {median(wall):.1f} s, worst {max(wall):.1f} s"
        f" (CPU {median(cpu):.1f} s, {max(cpu):.1f} s)"
    )


def labelled(results: Iterable[object]) -> str:
    return "; ".join(
        f"{when} {one}" for when, one in zip(("first", "again"), results, strict=False)
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--other", action="append", default=[], help="another install's oracle")
    parser.add_argument("--only", action="append", help="only the checks with this in their name")
    parser.add_argument("--tasks", nargs=2, type=Path, metavar=("CODE", "STATEMENTS"))
    parser.add_argument("--fix", nargs=2, type=Path, metavar=("CODE", "STATEMENTS"))
    parser.add_argument("--sample", type=int, default=50, help="how many tasks")
    parser.add_argument("--skip", type=int, default=0, help="with --fix, not the first so many")
    parser.add_argument("--jobs")
    options = parser.parse_args()
    subjects = tasks(*options.tasks, options.sample) if options.tasks else examples()
    if options.fix:
        subjects = wrong_programs(*options.fix, options.skip, options.sample)
    jobs = ["--jobs", options.jobs] if options.jobs else []
    groups = defaultdict(list)
    for subject in subjects:
        if options.only and not any(word in subject.name for word in options.only):
            continue
        print(subject.name, flush=True)
        for oracle in (OURS, *options.other):
            timings = first_and_again(oracle, subject, jobs)
            label = "ours" if oracle == OURS else oracle
            print(f"  {label}: {labelled(timings)}", flush=True)
            if timings[0].report["verdict"] != "ERROR":
                groups[subject.group, label].append(timings)
    for (group, label), rows in groups.items():
        print(f"{len(rows)} {group}, {label}: {labelled(map(summary, zip(*rows, strict=True)))}")


if __name__ == "__main__":
    main()
