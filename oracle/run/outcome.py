"""The input of one run, and what came of it."""

import re
import signal
from typing import Any, NamedTuple, Self

from oracle.message import say
from oracle.verdicts import Limits, Verdict

_OUT_OF_MEMORY = re.compile(
    r"java\.lang\.OutOfMemoryError|^MemoryError|std::bad_alloc|heap out of memory"
    r"|^memory allocation of \d+ bytes failed|runtime: out of memory",
    re.MULTILINE,
)
#: Python and Java print this when a thread crashes. The process may still exit with 0.
_THREAD_DIED = re.compile(r"^Exception in thread ", re.MULTILINE)
#: The line on which Python, Java or Node names an exception that nothing caught.
_EXCEPTION = re.compile(
    r'^(?:Exception in thread "main" )?(?:\w+\.)*(\w*(?:Error|Exception))(?::|$)', re.MULTILINE
)


class Job(NamedTuple):
    stdin: str = ""
    args: tuple[str, ...] = ()
    #: The name and contents of each file to put in the working directory for this run.
    files: tuple[tuple[str, str], ...] = ()
    #: For a function, other inputs to call it on first, in the same process. The output then has
    #: a line for each call.
    earlier_calls: tuple[str, ...] = ()


class Line(NamedTuple):
    is_judge: bool
    #: It ends with a line break, unless none was sent.
    text: str


class Dialogue(NamedTuple):
    """What a solution and a judge said to each other. `dialogue.py` draws the conclusions."""

    #: The first and the last lines. `left_out` lines came between the two halves.
    lines: tuple[Line, ...]
    left_out: int
    #: How often the judge replied to the solution.
    questions: int
    #: "judge" if that refused or failed before the solution failed; "deadlock"; or the limit that
    #: the judge exceeded, "judge-time" or "judge-output". Otherwise it is empty.
    ending: str
    #: After a deadlock, what the solution printed once its input was closed.
    unflushed: str
    #: The judge's exit status, or None if it gave no ruling; its reason; and what it wrote for a
    #: checker.
    status: int | None
    message: str
    result: str

    @classmethod
    def of(cls, record: tuple[Any, ...]) -> Self:
        def text(field: Any) -> Any:
            return field.decode(errors="replace") if isinstance(field, bytes) else field

        lines = tuple(Line(is_judge, text(line)) for is_judge, line in record[0])
        return cls(lines, *map(text, record[1:]))


class Outcome(NamedTuple):
    #: It is None if the run ended normally. Whether the output is right is not known here.
    fault: Verdict | None
    #: How the run failed, as words that can follow "the program".
    detail: str
    status: int
    seconds: float
    memory_mb: float
    stdout: str
    stderr: str
    #: What its probes wrote, if it has any. `syntax/probes.py` reads this.
    marks: str = ""
    #: Whether it read from standard input. This is known only for a fresh run.
    read_input: bool = False
    dialogue: Dialogue | None = None

    @property
    def is_deadlock(self) -> bool:
        return bool(self.dialogue and self.dialogue.ending == "deadlock")

    @property
    def thread_died(self) -> bool:
        return bool(self.stderr and _THREAD_DIED.search(self.stderr))

    @classmethod
    def of(
        cls, reply: tuple[int, str, float, int, bytes, bytes, bytes, bool, Any], limits: Limits
    ) -> Self:
        """Interpret a supervisor's reply to a run that was to be stopped at `limits`."""
        status, stopped, seconds, peak, out, err, marked, read_input, record = reply
        memory_mb = peak / 2**20
        stdout, stderr = out.decode(errors="replace"), err.decode(errors="replace")
        marks = marked.decode(errors="replace") if marked else ""
        fault, detail = None, ""
        if stopped == "output":
            fault, detail = Verdict.OLE, say("printed more than {mb} MB", mb=limits.output_mb)
        elif stopped == "memory":
            fault, detail = Verdict.MLE, say("used more than {mb} MB", mb=limits.memory_mb)
        elif stopped == "sleep":
            fault, detail = Verdict.TLE, say("slept or waited for {s:g} s", s=limits.seconds)
        elif stopped == "time":
            fault, detail = Verdict.TLE, say("was still running after {s:g} s", s=limits.seconds)
        elif seconds > limits.seconds:
            fault, detail = Verdict.TLE, say("took {s:.1f} s", s=seconds)
        elif stderr and (status or _THREAD_DIED.search(stderr)) and _OUT_OF_MEMORY.search(stderr):
            fault = Verdict.MLE
            detail = say("ran out of memory (the limit is {mb} MB)", mb=limits.memory_mb)
        elif status:
            fault, detail = Verdict.RE, _describe_exit(status, stderr)
        dialogue = Dialogue.of(record) if record else None
        return cls(
            fault, detail, status, seconds, memory_mb, stdout, stderr, marks, read_input, dialogue
        )


def _describe_exit(status: int, stderr: str) -> str:
    if status > 0 and (exceptions := _EXCEPTION.findall(stderr)):
        return say("crashed with {exception}", exception=exceptions[-1])
    if status > 0:
        return say("exited with status {status}", status=status)
    return say("was killed by signal {n} ({name})", n=-status, name=signal.strsignal(-status))
