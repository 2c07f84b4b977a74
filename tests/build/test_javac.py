"""One javac serves all the builds of a process."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import eventually, needs, program

from oracle.build.builder import CompileError
from oracle.run.outcome import Job


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def printed(value, classes=""):
    main = f"public static void main(String[] z) {{ System.out.print({value}); }}"
    with program(f"class Main {{ {main} }}\n{classes}", "java") as built:
        return built.run(Job(), 10).stdout


def servers(parent=None):
    command = ["ps", "-ww", "-o", "pid,args", "--ppid", str(parent or os.getpid())]
    listing = subprocess.run(command, capture_output=True, text=True).stdout
    return [int(line.split()[0]) for line in listing.splitlines() if "OracleJavac" in line]


def test_builds_share_a_compiler_and_see_nothing_of_each_other():
    assert printed("Other.N", "class Other { static int N = 1; }") == "1"
    (server,) = servers()
    with pytest.raises(CompileError, match=r"\Asolution:1: error: cannot find symbol"):
        printed("Other.N")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(printed, ['"a"', '"b"', '"값"'])) == ["a", "b", "값"]
    assert servers() == [server]


def test_an_error_quotes_the_line_as_it_was_written():
    with pytest.raises(CompileError, match=r"print\(없는값\)"):
        printed("없는값")


def test_a_compiler_that_was_killed_is_started_again():
    assert printed(1) == "1"
    (server,) = servers()
    os.kill(server, signal.SIGKILL)
    assert (printed(2), printed(3)) == ("2", "3")
    assert len(servers()) == 1


def test_the_compiler_ends_with_a_process_that_is_killed():
    needs("java")
    script = """from oracle.build.builder import build
from oracle.build.quirks import make_source
build(make_source("Main.java", "class Main { public static void main(String[] z) {} }"))
print(flush=True)
input()"""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        parent.stdout.readline()
        (server,) = servers(parent.pid)
        parent.kill()
    state = ["ps", "-o", "stat=", "-p", str(server)]
    eventually(lambda: subprocess.run(state, capture_output=True).stdout[:1] in (b"", b"Z"))


def test_an_interrupt_ends_a_build_that_another_is_waiting_for():
    needs("java")
    script = """import os, signal, threading, time
from oracle.build.builder import build, prebuild
from oracle.build.quirks import make_source
def source(n): return make_source("Main.java", f"class Main {{ static int n = {n};"
                                  " public static void main(String[] z) {} }")
first, second = source(1), source(2)
def interrupt():
    time.sleep(0.1)
    with prebuild([(second, "judge")]):
        time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.5)
threading.Thread(target=interrupt).start()
try:
    build(first)
    time.sleep(9)
except KeyboardInterrupt:
    print("stopped")"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ran.stdout == b"stopped\n"
