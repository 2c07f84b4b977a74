"""The tests that other tools keep for a solution: find them, read them and add to them.

CPH (Competitive Programming Helper, for VS Code) keeps `.cph/.NAME_HASH.prob` beside the source.
It holds the JSON that the browser extension Competitive Companion sends, with a few more keys.
oj (online-judge-tools) keeps `test/NAME.in` and `test/NAME.out`. atcoder-cli names that `tests`.
"""

import json
import os
import re
import shutil
from dataclasses import dataclass, field
from glob import escape
from hashlib import md5
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from oracle.message import say
from oracle.statements.description import Header, Sample, StatementError, as_sample
from oracle.text import read_text

#: The names that `--judge` takes, by the judge's domain.
_JUDGES = {
    "acmicpc.net": "boj",
    "atcoder.jp": "atcoder",
    "codeforces.com": "codeforces",
}
_FOLDERS = ("test", "tests")
#: The tests that we add are called `oracle-1` and so on. Their answers are only a reference's.
_OUR_NAME = "oracle"
#: No judge allows more, in milliseconds or in megabytes.
_LARGEST_LIMIT = 10**6


@dataclass(frozen=True)
class SavedProblem:
    """All that is known of a problem without its statement."""

    samples: list[Sample]
    header: Header = field(default_factory=Header)
    interactive: bool = False


def tests_beside(solution: Path) -> Path | None:
    """Return CPH's file for a solution, or else the first input of a folder of tests, or None."""
    if saved := _cph_file(solution):
        return saved
    inputs = (min((solution.parent / name).glob("*.in"), default=None) for name in _FOLDERS)
    return next(filter(None, inputs), None)


def _cph_file(solution: Path) -> Path | None:
    """The name has the MD5 of the source's path, by which the user may have reached a link.

    If the folder has been moved since, no hash matches, and the newest file is taken.
    """
    paths = Path(os.path.abspath(solution)), solution.resolve()
    for path in paths:
        digest = md5(os.fsencode(path), usedforsecurity=False).hexdigest()
        if (saved := path.parent / ".cph" / f".{path.name}_{digest}.prob").is_file():
            return saved
    any_hash = "[0-9a-f]" * 32
    others = (path.parent.glob(f".cph/.{escape(path.name)}_{any_hash}.prob") for path in paths)
    files = filter(Path.is_file, chain.from_iterable(others))
    return max(files, key=lambda file: file.stat().st_mtime, default=None)


def from_folder(folder: Path) -> SavedProblem:
    """Read each `NAME.in` that has a `NAME.out`, but for those that oracle added."""
    samples = []
    for path in sorted(folder.glob("*.in")):
        answer = path.with_suffix(".out")
        if answer.is_file() and not re.fullmatch(rf"{_OUR_NAME}-\d+", path.stem):
            samples.append(_sample(read_text(path), read_text(answer)))
    return SavedProblem(samples)


def from_json(text: str) -> SavedProblem:
    """Read what Competitive Companion sends and CPH keeps.

    A test with no answer is left out, and so is one that oracle added.
    """
    data = _parsed(text)
    tests = [test for test in data["tests"] if test["output"].strip() and not _is_ours(test)]
    milliseconds = _limit(data.get("timeLimit"))
    header = Header(
        str(data.get("name") or ""),
        _judge_at(str(data.get("url"))),
        milliseconds and milliseconds / 1000,
        _limit(data.get("memoryLimit")),
        _file_name(data.get("input")),
        _file_name(data.get("output")),
    )
    samples = [_sample(test["input"], test["output"]) for test in tests]
    return SavedProblem(samples, header, interactive=data.get("interactive") is True)


def add_test(solution: Path, text: str, answer: str) -> Path | None:
    """Add a test to those beside a solution, and return its file, or None if it is there already.

    If the solution has no tests yet, this creates a `test` folder as oj would.
    """
    saved = tests_beside(solution)
    if saved and saved.suffix == ".prob":
        return _add_to_json(saved, text, answer)
    folder = saved.parent if saved else solution.parent / _FOLDERS[0]
    if any(read_text(path).split() == text.split() for path in folder.glob("*.in")):
        return None
    folder.mkdir(exist_ok=True)
    names = (f"{_OUR_NAME}-{number}" for number in count(1))
    name = next(name for name in names if not any(folder.glob(f"{name}.*")))
    (folder / f"{name}.in").write_bytes(text.encode())
    if answer:
        (folder / f"{name}.out").write_bytes(answer.encode())
    return folder / f"{name}.in"


def _add_to_json(path: Path, text: str, answer: str) -> Path | None:
    data = _parsed(read_text(path))
    if any(test["input"].split() == text.split() for test in data["tests"]):
        return None
    data["tests"].append({"id": _our_id(text), "input": text, "output": answer})
    # The file is replaced in one step, so that a full disk cannot lose the user's tests. If it is
    # a link, it stays one.
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent) as scratch:
        new = Path(scratch, target.name)
        new.write_text(json.dumps(data))
        shutil.copymode(target, new)
        new.replace(target)
    return path


def _our_id(text: str) -> int:
    """CPH keeps only a test's id, input and output, so the id is what marks a test as ours."""
    return crc32(" ".join(text.split()).encode(errors="replace"))


def _is_ours(test: dict[str, Any]) -> bool:
    return test.get("id") == _our_id(test["input"])


def _file_name(stream: object) -> str:
    is_file = isinstance(stream, dict) and stream.get("type") == "file"
    return str(stream.get("fileName", "")) if isinstance(stream, dict) and is_file else ""


def _parsed(text: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(text)
        texts = [one[key] for one in data["tests"] for key in ("input", "output")]
        if isinstance(data["tests"], list) and all(isinstance(one, str) for one in texts):
            return data
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    fault = (
        "expected the JSON of Competitive Companion or CPH, with an input and output in each test"
    )
    raise StatementError(say(fault))


def _limit(value: object) -> int | None:
    return int(value) if isinstance(value, int | float) and 1 <= value <= _LARGEST_LIMIT else None


def _judge_at(address: str) -> str:
    try:
        host = urlsplit(address).hostname or ""
    except ValueError:
        return ""
    return _JUDGES.get(".".join(host.split(".")[-2:]), "")


def _sample(text: str, answer: str) -> Sample:
    return Sample(as_sample(text.split("\n")), as_sample(answer.split("\n")))
