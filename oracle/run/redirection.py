"""Give a program the files that it uses in place of standard input and output.

A program may open `input.txt`, because that is how its author runs it at home. If it cannot run
without the file, we make the name a link to standard input, so that its logic is still checked.

That the source names a file proves nothing. `if os.path.exists("input.txt"): ...` runs well on the
judge, and supplying the file would switch it to its home behaviour. So we find out by running it:
first with no file, and, if that goes wrong, with one file at a time.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from oracle.build.compiler import WORK_FOLDER, write_files
from oracle.build.source import STDIN, STDOUT, Redirect, Source
from oracle.message import say
from oracle.run.outcome import Job, Outcome
from oracle.run.pool import WorkerPool
from oracle.verdicts import Note

#: A job, and a test of whether an output is right for it.
Probe = tuple[Job, Callable[[str], bool]]
_RunWith = Callable[[list[Redirect]], Outcome]

#: A word that suggests an input file, as in `input.txt` or `1.in`, but not in `main.txt`.
_INPUT_NAME = re.compile(r"(?<![a-z])(in|inp|input|stdin|sample|test)(?![a-z])", re.IGNORECASE)
_LOG_NAME = re.compile("log|debug|dbg|err|trace", re.IGNORECASE)
#: Each file costs a run, and a program that names more than this is not naming its input.
_MOST_FILES_TRIED = 6
#: BOJ runs programs in `/`, so this relative path works there, and needs no warning.
_RELATIVE_STDIN = "dev/stdin"


class Redirection:
    """The links that one program's runs are given, and the warnings about them."""

    def __init__(self, source: Source | None, pool: WorkerPool, root: Path) -> None:
        self._source = source
        self._pool = pool
        self._root = root
        self.notes: list[Note] = []
        named = source.redirects if source else ()
        #: The files that the source names, and that we have not tried it with.
        self.untried = [one for one in named if one.name != _RELATIVE_STDIN]
        if len(self.untried) < len(named):
            self._set_links({_RELATIVE_STDIN: STDIN})

    @property
    def links(self) -> dict[str, str]:
        return self._pool.launch.links

    def copy(self, other: "Redirection") -> None:
        self.untried = []
        self._set_links(other.links)

    def link_expected(self, streams: Mapping[str, str]) -> None:
        """Link files that the judge supplies too, and that so need no warning."""
        self._set_links({**self.links, **streams})
        self.ignore(streams)

    def link_data_files(self) -> None:
        """Give a helper copies of the files beside it that it reads, such as a list of words."""
        if not self._source:
            return
        folder, copies = self._source.folder, self._root / "data" / WORK_FOLDER
        names = [one.name for one in self.untried if one.stream == STDIN and not _is_input(one)]
        data = {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}
        write_files(data, copies)
        self._set_links(self.links | {name: os.path.normpath(copies / name) for name in data})
        self.ignore(data)

    def ignore(self, names: Iterable[str]) -> None:
        """Never take these files for a standard stream."""
        names = set(names)
        self.untried = [one for one in self.untried if one.name not in names]

    def detect(self, probes: Iterable[Probe], run: Callable[[Job], Outcome]) -> None:
        """Find the files that the program cannot run without, and link them from now on.

        We look for a probe that fails with no files, and repeat it with each likely input file. If
        the program then still prints nothing, we try each likely output file too.
        """
        candidates, self.untried = self.untried, []
        failure = _first_failure(probes, run) if candidates else None
        if not failure:
            return
        (job, is_right), without_files = failure
        other_links = self.links

        def link(files: list[Redirect]) -> None:
            self._set_links(other_links | {one.name: one.stream for one in files})

        def run_with(files: list[Redirect]) -> Outcome:
            link(files)
            return run(job)

        def passes(outcome: Outcome) -> bool:
            return not outcome.fault and is_right(outcome.stdout)

        candidates = _first_of_each_name(candidates)
        files, outcome = _needed_inputs(candidates, without_files, run_with, passes)
        if not (passes(outcome) or outcome.stdout.strip()):
            files += _needed_output(candidates, files, run_with, passes)
        link(files)
        self.notes += map(_warning, files)

    def _set_links(self, links: dict[str, str]) -> None:
        """Put the links in each working directory, and beside the script for `__dirname`."""
        if links == self.links:
            return
        self._pool.close()
        for path in map(self._beside_script, self.links):
            if path.is_symlink():
                path.unlink()
        for name, target in links.items():
            with suppress(OSError):
                self._beside_script(name).parent.mkdir(parents=True, exist_ok=True)
                self._beside_script(name).symlink_to(target)
        self._pool.launch = replace(self._pool.launch, links=links)

    def _beside_script(self, name: str) -> Path:
        return Path(os.path.normpath(self._root / WORK_FOLDER / name))


def _first_failure(
    probes: Iterable[Probe], run: Callable[[Job], Outcome]
) -> tuple[Probe, Outcome] | None:
    """Return the first probe that fails, unless the program first shows that it needs no file."""
    for job, is_right in probes:
        outcome = run(job)
        if outcome.fault or not is_right(outcome.stdout):
            return (job, is_right), outcome
        if outcome.read_input:
            break
    return None


def _needed_inputs(
    candidates: Sequence[Redirect],
    without_files: Outcome,
    run_with: _RunWith,
    passes: Callable[[Outcome], bool],
) -> tuple[list[Redirect], Outcome]:
    """Return the files to link to standard input, and the outcome of a run with them.

    We take the first attempt with which the program passes or reads its input. Failing that, we
    take the first that changes its behaviour at all.
    """
    best: tuple[list[Redirect], Outcome] = [], without_files
    if without_files.read_input:
        return best
    inputs = [one for one in candidates if one.stream == STDIN]
    inputs.sort(key=lambda one: not _INPUT_NAME.search(one.name))
    attempts = [[one] for one in inputs[:_MOST_FILES_TRIED]]
    if len(inputs) > 1:
        attempts.append(inputs)
    for files in attempts:
        outcome = run_with(files)
        if passes(outcome) or outcome.read_input:
            return files, outcome
        if not best[0] and _behaviour(outcome) != _behaviour(without_files):
            best = files, outcome
    return best


def _needed_output(
    candidates: Sequence[Redirect],
    inputs: list[Redirect],
    run_with: _RunWith,
    passes: Callable[[Outcome], bool],
) -> list[Redirect]:
    """Return the file, if any, in which a program that prints nothing writes its answer."""
    outputs = [one for one in candidates if one not in inputs and not _is_input(one)]
    outputs.sort(key=lambda one: (bool(_LOG_NAME.search(one.name)), one.stream == STDIN))
    for one in outputs[:_MOST_FILES_TRIED]:
        output = replace(one, stream=STDOUT)
        outcome = run_with([*inputs, output])
        if passes(outcome) or (outcome.stdout.strip() and not _LOG_NAME.search(one.name)):
            return [output]
    return []


def _first_of_each_name(files: Iterable[Redirect]) -> list[Redirect]:
    by_name: dict[str, Redirect] = {}
    for one in files:
        by_name.setdefault(one.name, one)
    return list(by_name.values())


def _warning(file: Redirect) -> Note:
    line, name = file.line, file.name
    if file.stream == STDIN:
        fix = say("line {line}: use standard input, not the file {name}", line=line, name=name)
        return Note("file-input", fix)
    fix = say("line {line}: use standard output, not the file {name}", line=line, name=name)
    return Note("file-output", fix)


def _is_input(file: Redirect) -> bool:
    return file.stream == STDIN and bool(_INPUT_NAME.search(PurePosixPath(file.name).name))


def _behaviour(outcome: Outcome) -> tuple[object, ...]:
    """Return what a run did. Numbers are left out of its errors, since addresses vary."""
    return outcome.fault, outcome.status, outcome.stdout, re.sub(r"\d\w*", "", outcome.stderr)
