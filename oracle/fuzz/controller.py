"""Start pytest with xdist, admit the workers, and gather the status that each one sends."""

import io
import os
import pickle
import tempfile
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock, Timer
from typing import Any

import pytest

from oracle.errors import OracleError
from oracle.fuzz.plugin import HALT, PYTEST_VARIABLES, TIME_UP, version
from oracle.fuzz.tasks import Status, Task
from oracle.message import say, unpacked
from oracle.search.events import Began, Listener, Tried

#: Each new worker runs this before xdist starts, so that an unfit one is refused by name.
_GREETING = """
try:
    from oracle.fuzz.plugin import greet
except ImportError as error:
    channel.send((None, str(error)))
else:
    channel.send(greet(channel.receive()))
"""
_ARGUMENTS = [
    # Nothing of the user's is read, and nothing is written.
    f"--config-file={os.devnull}",
    "--rootdir=.",
    "--noconftest",
    "--disable-plugin-autoload",
    "-pno:cacheprovider",
    "-pno:faulthandler",
    "-pxdist.plugin",
    "-poracle.fuzz.plugin",
    "--assert=plain",
    "--capture=no",
    # Every worker runs the one test, which it finds in its own installed package.
    "--dist=each",
    "--max-worker-restart=0",
    "--pyargs",
]
#: This much of the end of a worker's traceback is shown.
_TRACEBACK_LENGTH = 2000


@dataclass
class WorkerState:
    name: str
    #: One channel carries its status and our words. The other carries inputs, both ways.
    channel: Any = None
    inputs: Any = None
    status: Status = field(default_factory=lambda: Status({}))
    lost: bool = False


def run_suite(
    test: str, task: Task, gateways: Sequence[str], seconds: float, listen: Listener
) -> tuple[list[WorkerState], bool]:
    """Run one test of the suite on every gateway. Also return whether it was interrupted."""
    controller = _Controller(task, listen)
    for name in PYTEST_VARIABLES:
        os.environ.pop(name, None)
    arguments = [*_ARGUMENTS, f"oracle.fuzz.suite::{test}", *(f"--tx={one}" for one in gateways)]
    timer = Timer(seconds, controller.tell_all, [TIME_UP])
    timer.start()
    try:
        with (
            tempfile.TemporaryDirectory(prefix="oracle-") as folder,
            chdir(folder),
            redirect_stdout(io.StringIO()),
        ):
            pytest.main([*arguments, "--basetemp=tmp"], plugins=[controller])
    finally:
        timer.cancel()
    if controller.error and not controller.interrupted:
        raise OracleError(controller.error)
    return list(controller.workers.values()), controller.interrupted


class _Controller:
    """A pytest plugin. A status arrives on its gateway's own thread, so there is a lock."""

    def __init__(self, task: Task, listen: Listener) -> None:
        self._task, self._listen = task, listen
        self._lock = Lock()
        self._words_sent: list[str] = []
        self._ready: list[WorkerState] = []
        self._version = version()
        self.workers: dict[str, WorkerState] = {}
        self.error = ""
        self.interrupted = False

    def tell_all(self, word: str) -> None:
        with self._lock:
            self._words_sent.append(word)
            for worker in self.workers.values():
                with suppress(OSError):
                    if worker.channel:
                        worker.channel.send(word)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, specs: Sequence[Any]) -> None:
        for spec in specs:
            if spec.ssh:
                spec.python = spec.python or "python3"
                spec.chdir = None  # xdist would leave a folder in the remote home.
            place = spec.ssh.split()[-1] if spec.ssh else "local"
            self.workers[spec.id] = WorkerState(f"{spec.id} ({place})")

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_newgateway(self, gateway: Any) -> None:
        channel = gateway.remote_exec(_GREETING)
        with suppress(OSError):
            channel.send(self._task.language)
        theirs, lacking = map(unpacked, channel.receive())
        channel.waitclose()
        if theirs is None:
            fault = "its Python cannot import oracle ({error}); name another with //python=PATH"
            lacking = say(fault, error=lacking)
        elif theirs != self._version:
            fault = "it has oracle {theirs}, and this machine has {ours}"
            lacking = say(fault, theirs=theirs, ours=self._version)
        if lacking:
            name = self.workers[gateway.id].name
            self.error = say("worker {name} is refused: {why}", name=name, why=lacking)
            pytest.exit(self.error)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        worker, channel = self.workers[node.gateway.id], node.gateway.newchannel()
        index = list(self.workers).index(node.gateway.id)
        channel.setcallback(partial(self._receive, worker))
        worker.inputs = node.gateway.newchannel()
        worker.inputs.setcallback(partial(self._pass_on, worker))
        node.workerinput.update(
            task=pickle.dumps(self._task), index=index, channel=channel, inputs=worker.inputs
        )
        worker.channel = channel

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodeready(self, node: Any) -> None:
        self._listen(Began("fuzzing"))
        self._ready.append(self.workers[node.gateway.id])
        for word in self._words_sent:  # It may have been starting when the others were told.
            self.workers[node.gateway.id].channel.send(word)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        worker = self.workers[node.gateway.id]
        worker.lost = error is not None and not worker.status.finished

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A test that fails without having sent a finding has met a bug of ours."""
        worker = self.workers[vars(report)["node"].gateway.id]
        if report.failed and not (
            worker.lost or worker.status.report or worker.status.disagreement
        ):
            said = report.longreprtext[-_TRACEBACK_LENGTH:]
            self.error = say("worker {name} failed: {why}", name=worker.name, why=said)
            self.tell_all(HALT)

    def pytest_keyboard_interrupt(self) -> None:
        self.interrupted = not self.error
        self.tell_all(HALT)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        absent = next((one for one in self.workers.values() if one.channel is None), None)
        why = excinfo.exconly().strip().splitlines()[-1]
        if any(worker.lost for worker in self.workers.values()):
            pass  # xdist fails when a worker is lost, and the report will say that.
        elif absent:
            fault = "worker {name} cannot be reached or started: {why}"
            self.error = say(fault, name=absent.name, why=why)
        else:
            self.error = say("xdist failed: {why}", why=why)
        self.tell_all(HALT)
        return True

    def _pass_on(self, sender: WorkerState, text: str) -> None:
        for worker in self._ready:
            if worker is not sender:
                with suppress(OSError):  # It has finished, or was lost.
                    worker.inputs.send(text)

    def _receive(self, worker: WorkerState, fields: tuple[Any, ...]) -> None:
        with self._lock:
            worker.status = status = Status(*fields)
            total = sum(sum(one.status.cases.values()) for one in self.workers.values())
            self._listen(Tried(total))
        # A worker that is unsure goes on in search of a sure failure, and so do the others.
        has_ended = status.report and status.report["verdict"] not in ("AC", "UNCHECKED", "UNSURE")
        if status.disagreement or has_ended:
            self.tell_all(HALT)
