import re
from pathlib import Path

import pytest
from support import check, example, ids, islands, needs, run_cli

from oracle.report.progress import Progress
from oracle.search import costs, scheduler
from oracle.search.events import Found
from oracle.verdicts import Verdict

MELTS_IN_PLACE = "iceberg/wrong/melts-in-place.py"
IS_WARM = "warm = 'fork_server' in str(sys.orig_argv)"
SPIN = "def spin(seconds=1e9):\n    while time.process_time() < seconds: pass"
SUMS_IN_C = """#include <stdio.h>
int main() { int n, a, sum = 0; scanf("%d", &n); while (n--) scanf("%d", &a), sum += a;
    printf("%d", sum); }"""


def zeros(n):
    return f"{n}\n{' '.join('0' * n)}\n"


@pytest.fixture
def judge_c(write):
    def judge_c(before, **options):
        needs("c")
        write("sums.py", "def read(r): return r.ints(r.int(1, 9), 0, 99)\nsolve = sum")
        source = SUMS_IN_C.replace(
            "\n", f"\n__attribute__((constructor)) void f() {{{before}}}\n", 1
        )
        return check(write("a.c", source), problem="sums.py", cases=20, **options)

    return judge_c


@pytest.mark.parametrize("seed", range(4))
def test_melting_in_place_shrinks_to_the_very_least(seed):
    report = check(example(MELTS_IN_PLACE), seed=seed, pinned=False)
    found = report.counterexample
    assert found.input == "3 5\n0 0 0 0 0\n0 4 1 4 0\n0 0 0 0 0\n"
    assert (found.expected, found.actual) == ("1\n", "0\n")
    assert (found.smallest, found.reproduced) == (True, (2, 2))
    assert Path(found.path).read_text() == found.input
    assert ids(report.diagnosis) == ["melts-in-place"]


@pytest.mark.slow
def test_the_counterexample_does_not_depend_on_the_jobs(judge):
    answer = "sum(a) + (n > 5 and hash(tuple(a)) % 9 == 0)"
    reports = [judge(answer=answer, name=f"{jobs}.py", jobs=jobs, cases=None) for jobs in (1, 2, 5)]
    assert len({report.counterexample.input for report in reports}) == 1


@pytest.mark.slow
def test_a_default_pass_says_what_was_tried(judge):
    report = judge(cases=None, jobs=2)
    assert (report.verdict, report.left_out) == (Verdict.AC, ())
    assert report.cases == sum(report.tried.values()) >= 2000
    assert report.tried.keys() >= {"sample", "tiny", "generated", "large", "extreme"}


@pytest.mark.slow
def test_a_built_in_problem_runs_its_legal_pinned_inputs_and_counts_the_others(write):
    report = check(write("a.py", islands(answer="count(land) + (w == 47)")), problem="islands")
    assert report.tried.keys() >= {"sample", "pinned", "tiny"}
    assert report.skipped_inputs == 1


@pytest.mark.slow
def test_memory_that_only_a_fresh_process_shows_is_found_on_any_extreme(judge):
    hog = "hog = b'x' * (70 << 20) if a == [99] * 60 else 0"
    report = judge(answer=f"exec({hog!r}) or sum(a)", cases=0, memory_limit=60)
    assert report.verdict is Verdict.MLE


def test_no_input_runs_twice(write):
    command = "tee -a log"
    generator = write("gen.py", "import sys; print(int(sys.argv[1]) % 400)")
    helpers = {"reference": write("echo.py", "print(input())"), "generator": generator}
    report = check(command, cmd=command, jobs=2, cases=150, **helpers)
    runs = Path("log").read_text().splitlines()
    assert report.cases == len(set(runs)) == 150
    assert 150 < len(runs) <= 154  # The heaviest run once more, in fresh processes.


def test_a_large_counterexample_shrinks_and_keeps_its_verdict(judge):
    report = judge(answer="sum(a) // (n < 47)")
    assert report.verdict is Verdict.RE
    assert (report.counterexample.input, report.counterexample.smallest) == (zeros(47), False)
    assert 'File "a.py"' in report.counterexample.stderr


@pytest.mark.slow
def test_the_last_counterexample_is_tried_first(judge):
    first, second = (judge(answer="sum(a) + (n >= 47)") for _ in range(2))
    assert second.tried == {"remembered": 1}
    assert second.counterexample.input == first.counterexample.input
    assert judge().tried["remembered"] == 1


@pytest.mark.slow
def test_a_remembered_input_that_is_no_longer_legal_is_skipped(judge):
    assert judge(answer="sum(a) + (n >= 47)").counterexample
    report = judge(answer="sum(a) + (n >= 47)", most=40)
    assert (report.verdict, report.skipped_inputs) == (Verdict.AC, 1)
    assert "remembered" not in report.tried


@pytest.mark.slow
def test_an_endless_loop_is_shrunk_and_waited_for_only_once(judge):
    waits = []

    def listen(event):
        if isinstance(event, Found):
            waits.append(event.finding.confirmed.trial.case.text)

    forever = "def spin():\n    while True:\n        x = 1"
    report = judge(forever, "spin() if n > 4 else sum(a)", time_limit=0.3, listen=listen)
    assert report.verdict is Verdict.TLE
    assert waits == [zeros(5)] == [report.counterexample.input]
    assert ids(report.diagnosis) == ["endless-loop"]


@pytest.mark.slow
def test_a_loop_that_never_ends_on_the_smallest_input_is_proved_smallest(judge):
    report = judge(SPIN, "spin() if a == [5] else sum(a)", time_limit=0.3)
    assert (report.counterexample.input, report.counterexample.smallest) == ("1\n5\n", True)


@pytest.mark.slow
def test_a_program_that_is_only_slow_on_a_small_input_is_not_accused(judge):
    report = judge(SPIN, "a == [5] and spin(1.6) or sum(a)", time_limit=20, most=1)
    assert (report.verdict, report.warnings) == (Verdict.AC, ())


@pytest.mark.slow
def test_too_slow_is_not_shrunk_and_suggests_pypy(judge):
    needs("pypy")
    answer = "n > 2400 and not hasattr(sys, 'pypy_version_info') and spin() or sum(a)"
    report = judge(SPIN, answer, most=3000, time_limit=0.3)
    assert report.verdict is Verdict.TLE
    assert int(report.counterexample.input.split()[0]) > 2401
    assert re.search(r"the limit is 0.3 s. Its answers to the \d+", report.message)
    assert "as PyPy 3: there it took" in report.warnings[0].message


@pytest.mark.slow
def test_over_the_limit_but_not_twice_over_is_a_warning(judge):
    report = judge(SPIN, "a == [99] * 60 and spin(0.55) or sum(a)", time_limit=0.5, cases=0)
    assert report.verdict is Verdict.AC
    assert ids(report.warnings) == ["slow", "try-pypy"]
    assert "on an input of 61 values" in report.warnings[0].message


@pytest.mark.slow
def test_a_slow_run_is_noticed_however_slow_the_first_was(judge, write):
    write("tests/a.in", "2\n77 78\n")
    answer = "spin({(77, 78): 0.55, (1, 2, 3): 0.2}.get(tuple(a), 0)) or sum(a)"
    report = judge(SPIN, answer, tests=Path("tests"), time_limit=0.5, cases=0)
    assert "slow" in ids(report.warnings)


@pytest.mark.slow
def test_a_wrong_answer_is_not_hidden_behind_too_slow(judge):
    report = judge(SPIN, "a == [1, 2, 3] and spin() or sum(a) + (n > 3)", time_limit=0.3)
    assert report.verdict is Verdict.WA


@pytest.mark.slow
def test_a_program_that_size_makes_slow_meets_a_few_extremes_and_the_pass_says_so(
    judge, monkeypatch
):
    whole = judge(most=3000, cases=0)
    monkeypatch.setattr(costs, "LONG_SECONDS", 0.2)
    monkeypatch.setattr(scheduler, "_LONG_EXTREMES_SECONDS", 0.8)
    cut = judge(SPIN, "n > 2999 and spin(0.35) or sum(a)", most=3000, cases=0)
    assert (cut.verdict, ids(cut.left_out)) == (Verdict.AC, ["out-of-time"])
    assert 2 <= cut.tried["extreme"] < whole.tried["extreme"]


@pytest.mark.parametrize("when", ["True", "n == 2"])
def test_a_failure_that_only_a_warm_run_has_is_no_accusation(write, when):
    write("p.py", "def read(r): return r.ints(r.int(1, 2), 0, 2)\nsolve = len")
    program = write(
        "a.py", f"import sys\n{IS_WARM}\nn = int(input())\nprint(n + (warm and {when}))"
    )
    report = check(program, problem="p.py")
    assert (report.verdict, report.warnings) == (Verdict.AC, ())


def test_a_failure_that_only_a_fresh_process_has_is_found_and_not_called_flaky(write):
    write("p.py", "def read(r): return r.int(1, 9)\nsolve = int\nSAMPLES = [('7', '7')]")
    source = f"import sys\n{IS_WARM}\nn = int(input())\nprint(n + (not warm and n > 1))"
    found = check(write("a.py", source), problem="p.py").counterexample
    assert (found.input, found.reproduced) == ("2\n", (2, 2))


def test_cold_makes_no_warm_run(judge):
    report = judge(IS_WARM, "sum(a) + (not warm and a == [3])", cold=True)
    assert report.counterexample.input == "1\n3\n"


def test_a_program_that_fails_only_sometimes_is_reported_as_that(judge):
    report = judge(answer="sum(a) + (os.urandom(1)[0] < 100)")
    failures, runs = report.counterexample.reproduced
    assert report.verdict is Verdict.WA
    assert 2 <= failures <= runs
    assert (f"in {failures} of {runs} runs" in report.message) == (failures < runs)


@pytest.mark.parametrize(
    ("answer", "seen"),
    [
        ("count(land) + (h > w)", "with more rows than columns"),
        ("count(land) + (seen.append(1) or len(seen) == 2)", "from the second map on"),
    ],
)
def test_an_unknown_bug_gets_no_diagnosis_but_is_set_apart(write, answer, seen):
    report = check(write("a.py", islands("seen = []", answer)), problem="islands")
    assert (report.diagnosis, report.observations) == ((), (f"fails only {seen}",))


def test_a_known_mistake_with_another_on_top_gets_no_diagnosis(write):
    source = example(MELTS_IN_PLACE).read_text().replace("print(", "print((m > 6) + ")
    assert check(write("a.py", source), problem="iceberg").diagnosis == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (
            "static int a[3]; volatile int i = 3; volatile int x = a[i];",
            "line 2: index 3 is outside an array of 3",
        ),
        ("volatile int i = 2147483647; i = i + 1;", "line 2: 2147483647 + 1 is too large"),
    ],
)
def test_what_only_the_sanitizers_find_is_a_warning_with_line_and_input(
    judge_c, write, slip, complaint
):
    report = judge_c(slip)
    assert (report.verdict, ids(report.warnings)) == (Verdict.AC, ["sanitizer"])
    assert complaint in report.warnings[0].message
    assert report.as_json()["unsafe"]["input"] == "1\n0\n"
    assert "--input" in report.unsafe.replay
    assert ids(judge_c(slip, input=write("a.in", zeros(2))).warnings) == ["sanitizer"]


@pytest.mark.slow
def test_the_sanitized_build_gets_its_input_file_too(judge_c):
    report = judge_c('freopen("in.txt", "r", stdin);')
    assert (report.verdict, ids(report.warnings)) == (Verdict.AC, ["file-input"])


def test_a_crash_in_a_thread_is_still_recognised(judge):
    report = judge("import threading; threading.Thread(target=lambda: [][0]).start(); exit()")
    assert (report.verdict, ids(report.diagnosis)) == (Verdict.WA, ["index-out-of-range"])


def test_an_input_file_is_supplied_even_if_the_first_answer_needs_no_input(write):
    needs("c")
    source = """#include <stdio.h>
        int main() { int n = 0; freopen("input.txt", "r", stdin);
            scanf("%d", &n); printf("%d", n > 2); }"""
    answers_0 = write("a.in", "3 3\n0 0 0\n0 1 0\n0 0 0\n")
    assert check(write("a.c", source), problem="iceberg", input=answers_0).verdict is Verdict.WA


def test_ctrl_c_during_shrinking_shows_and_saves_the_best_so_far(write, monkeypatch):
    write("p.py", "def read(r): return r.ints(r.int(1, 300), 0, 9)\nsolve = len")
    write("a.py", "print(min(200, int(input())))")
    show = Progress.__call__

    def interrupt(progress, event):
        show(progress, event)
        if isinstance(event, Found):
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "__call__", interrupt)
    ran = run_cli("check", "a.py", "-p", "p.py", "--thorough", "--cases", 0, "--save", "saved")
    (saved,) = Path("saved").glob("*.in")
    assert (ran.returncode, ran.stdout[:2]) == (130, "WA")
    assert int(saved.read_text().split()[0]) > 200
    assert ran.stderr.startswith("Found WA on an input of")
    assert "Actual:\n  200\n" in ran.stderr


def test_a_replay_repeats_a_program_that_uses_chance(judge, write):
    options = {"before": "import random", "input": write("one.in", "1\n5\n")}
    assert judge(answer="sum(a) + (random.random() < 0.5)", **options).verdict == "WA"
    assert judge(**options).verdict == "AC"
