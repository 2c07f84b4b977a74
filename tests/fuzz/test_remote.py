"""Workers behind a real sshd on the loopback address, each in an environment of its own."""

import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support import ORACLE, eventually, islands, needs_tool, oracle, reports

import oracle as package
from oracle.library import REFERENCES


@pytest.fixture(scope="module")
def ssh_config(tmp_path_factory):
    folder, sshd = tmp_path_factory.mktemp("ssh"), needs_tool("sshd")
    for key in ("host", "user"):
        keygen = [needs_tool("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
        subprocess.run(keygen, check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    (folder / "sshd").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile {folder}/pid\n"
        f"AuthorizedKeysFile {folder}/user.pub\nStrictModes no\nPasswordAuthentication no\n"
        "KbdInteractiveAuthentication no\nUsePAM yes\n"
    )
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "config").write_text(
        f"Host locked\nUser nobody\n"
        f"Host *\nHostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\n"
        f"IdentityFile {folder}/user\nUserKnownHostsFile {folder}/known\nBatchMode yes\n"
    )
    with subprocess.Popen([sshd, "-D", "-f", folder / "sshd"]) as server:
        eventually((folder / "pid").exists)
        yield folder / "config"
        server.terminate()


@pytest.fixture
def machine(ssh_config, tmp_path):
    """Makes a `--tx` value. The machine has its own copy of the package, and its own folders."""

    def machine(name, path="/usr/bin:/bin", installed=True):
        home = tmp_path / name
        for source in (Path(package.__file__).parent, REFERENCES):
            shutil.copytree(source, home / source.name)
        libraries = f"{home}:{sysconfig.get_path('purelib')}" if installed else ""
        (home / "python").write_text(
            f"#!/bin/sh\necho $$ >{home}/pid; cd {home}\n"
            f"export PATH={path} PYTHONPATH={libraries} HOME={home} TMPDIR={home}\n"
            f'exec {sys.executable} -S -P "$@"\n'
        )
        (home / "python").chmod(0o755)
        return f"ssh={name}//ssh_config={ssh_config}//python={home}/python"

    return machine


@pytest.mark.slow
def test_the_source_travels_out_and_the_counterexample_comes_back(machine, write, tmp_path):
    path = write("4963.py", islands(answer="count(land) + (w == 2)"))
    result = oracle("fuzz", path, "--tx", machine("one"), "--tx", machine("two"), "--json")
    (report,) = reports(result)
    assert list(report["workers"]) == ["gw0 (one)", "gw1 (two)"]
    assert Path(report["counterexample"]["path"]).read_text() == "2 1\n0 0\n0 0\n"
    assert list(tmp_path.glob("*/oracle-*")) == []


def test_another_version_is_refused_by_name(machine, tmp_path):
    gateway = machine("old")
    with (tmp_path / "old/oracle/__init__.py").open("a") as file:
        file.write("__version__ = '0.0.1'\n")
    result = oracle("fuzz", "--tx", gateway)
    assert result.returncode == 2
    assert "worker gw0 (old) is refused: it has oracle 0.0.1" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "setup", "message"),
    [
        ("bare", {"path": "/absent"}, "(bare) is refused: Go needs go"),
        ("empty", {"installed": False}, "(empty) is refused: its Python cannot import oracle"),
        ("locked", {}, "(locked) cannot be reached"),
    ],
)
def test_an_unfit_worker_is_refused_by_name(machine, write, name, setup, message):
    result = oracle("fuzz", write("4963.go", ""), "--tx", machine(name, **setup))
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert message in result.stderr


@pytest.mark.slow
def test_a_lost_worker_is_reported_and_its_finding_kept(machine, write, tmp_path):
    """The program is wrong on the sample, and marks its folder once it is being shrunk."""
    source = islands(answer="count(land) + (w == 5) if w < 7 else os.mkdir('x') or time.sleep(99)")
    command = [*ORACLE, "fuzz", write("4963.py", source), "--tx", machine("frail"), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as fuzz:
        eventually(lambda: [*tmp_path.glob("frail/oracle-*/worker-*/a/b/work/x")])
        os.kill(int((tmp_path / "frail/pid").read_text()), signal.SIGKILL)
        report = json.load(fuzz.stdout)
    assert (fuzz.returncode, report["verdict"]) == (1, "WA")
    assert report["warnings"] == [{"id": "worker-lost", "message": "worker gw0 (frail) was lost"}]


def test_the_files_that_the_programs_use_travel_too(machine, write):
    write("limits.py", "MOST = 99")
    write("p.py", "from limits import MOST\ndef read(r): return r.int(1, MOST)\nsolve = int")
    write("mine/lib/cap.py", "CAP = 7")
    write("mine/a.py", "from lib.cap import CAP\nprint(min(CAP, int(input())))")
    command = ("fuzz", "mine/../mine/a.py", "-p", "p.py", "--tx", machine("one"), "--json")
    (report,) = reports(oracle(*command))
    assert report["counterexample"]["input"] == "8\n"
