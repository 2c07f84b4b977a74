"""Inputs that are made in forks, or kept from an earlier check, are the same inputs."""

import json
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import check, problem_named

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.problems.case import Case
from oracle.run.child import can_fork
from oracle.search.case_cache import cached_cases
from oracle.search.exploration import generated
from oracle.search.streams import Streams
from oracle.verdicts import Verdict

SUMS = """
def read(r):
    a = r.ints(r.int(1, 40), 0, 99)
    {}
    return a
def solve(a): return sum(a)
"""
RIGHT = "input(); print(sum(map(int, input().split())))"


@contextmanager
def opened(name, jobs):
    with (
        closing(open_problem(str(name), Request(jobs=jobs))) as problem,
        closing(Streams(problem, jobs=jobs)) as streams,
    ):
        yield problem, streams


def listed(cases, most=None):
    return [(one.text, one.expected) for one in islice(filter(None, cases), most)]


def without_threads(function):
    """Call a function of this file in a new process, since a pytest-xdist worker cannot fork."""
    script = (
        f"import json, runpy, sys; sys.path = {sys.path!r}\n"
        f"print(json.dumps(runpy.run_path({__file__!r})[{function.__name__!r}]()))"
    )
    command = [sys.executable, "-W", "error::DeprecationWarning", "-c", script]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def inputs_at_each_number_of_jobs():
    digests = {}
    for name, jobs in ((name, jobs) for name in ("tomato", "sums.py") for jobs in (1, 3)):
        Path("sums.py").write_text(SUMS.format(f"# A new text, so nothing is cached: {jobs}."))
        with opened(name, jobs) as (_, streams):
            cases = listed(generated(streams, 3), 800)
            assert len(set(cases)) == 800
            if name == "sums.py":
                cases += listed(streams.large(3)) + listed(streams.extremes())
        digests.setdefault(name, []).append(hash(tuple(cases)))
    return digests


@pytest.mark.slow
def test_the_inputs_do_not_depend_on_the_jobs(write):
    for one, other in without_threads(inputs_at_each_number_of_jobs).values():
        assert one == other


def processes_used():
    children = Path("/proc/thread-self/children")
    with opened("islands", jobs=2) as (_, streams):
        streams.large(1), streams.extremes()
        while_open = children.read_text().split()
    return len(while_open), len(children.read_text().split())


def test_closing_ends_the_forks():
    assert without_threads(processes_used) == [2, 0]


def what_forks_report():
    Path("a.py").write_text(SUMS.format("len(a) > 30 and 1 / 0"))
    with opened("a.py", jobs=2) as (_, streams), pytest.raises(OracleError) as fault:
        listed(streams.large(1))
    return str(fault.value)


def test_a_fault_of_read_comes_back_from_a_fork(write):
    assert "line 4: ZeroDiv" in without_threads(what_forks_report)


def steps_while_an_extreme_never_ends():
    Path("sums.py").write_text(SUMS.format("while len(a) == 40: pass"))
    with opened("sums.py", jobs=1) as (_, streams):
        return [case is None for case in islice(streams.extremes(), 10)]


def test_an_input_that_is_slow_to_make_holds_up_no_deadline_even_with_one_job(write):
    assert without_threads(steps_while_an_extreme_never_ends) == [True] * 10


def test_nothing_is_forked_while_another_thread_runs(write, monkeypatch):
    monkeypatch.setattr("os.fork", lambda: pytest.fail("it forked"))
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    try:
        assert not can_fork()
        with opened(write("sums.py", SUMS.format("")), jobs=2) as (_, streams):
            assert len(listed(generated(streams, 1), 400)) == 400
            assert listed(streams.extremes())
    finally:
        done.set()


@given(steps=st.lists(st.booleans(), max_size=8), reads=st.lists(st.integers(0, 9), max_size=3))
def test_no_step_of_a_cached_stream_is_made_twice_wherever_its_readers_stop(steps, reads):
    format, key, made = problem_named("islands").format, str(uuid4()), []
    texts = [f"{width} 1\n{' '.join('0' * width)}\n0 0\n" for width in range(1, 9)]

    def make(skip):
        for step, gives_a_case in enumerate(steps):
            if step >= skip:
                made.append(step)
            yield Case(format.parse(texts[step]), "0\n") if gives_a_case else None

    for most in reads:
        with closing(cached_cases(key, make, format.parse)) as cases:
            list(islice(cases, most))
    whole = [(text, "0\n") for text, kept in zip(texts, steps, strict=False) if kept]
    for _ in range(2):
        assert listed(cached_cases(key, make, format.parse)) == whole
    assert made == list(range(len(steps)))


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["a == [7]", "a == [99] * 40"])
def test_the_answers_of_a_users_solver_are_never_cached(write, changed):
    solver = "def solve(a): return eval(open('solver.txt').read())"
    problem = str(write("sums.py", SUMS.format("") + solver))
    write("solver.txt", "sum(a)")
    assert check(write("a.py", RIGHT), problem=problem, cases=0).verdict is Verdict.AC
    write("solver.txt", f"sum(a) + ({changed})")
    assert check("a.py", problem=problem, cases=0, pinned=False).verdict is Verdict.WA
