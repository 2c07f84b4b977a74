"""What a check does when time is short. The clock is fake, and only events move it far."""

import pytest
from support import FakeClock, check, ids, needs

from oracle.search.budget import CHECK_SECONDS
from oracle.search.events import Began, Found, Tried
from oracle.verdicts import Verdict

#: Quick runs are made many at a time, and would all be over before the clock had moved.
NOT_GROUPED = "time.sleep(0.03)"


class SlowRuns(FakeClock):
    """A listener too: each run takes `seconds`, during the activity `during` or else in all."""

    def __init__(self, seconds, during=None):
        super().__init__(tick=0)
        self.per_run, self.during, self.events = seconds, during, []
        self._activity = None

    def listen(self, event):
        self.events.append(event)
        if isinstance(event, Began):
            self._activity = event.activity
        elif isinstance(event, Tried) and self.during in (None, self._activity):
            self.seconds += self.per_run

    @property
    def options(self):
        return {"clock": self, "listen": self.listen}


def out_of_time(report):
    return next((note.message for note in report.left_out if note.id == "out-of-time"), "")


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    ("answer", "verdict"), [("sum(a)", Verdict.AC), ("sum(a) + (n > 2000)", Verdict.WA)]
)
def test_a_slow_program_is_checked_in_time_up_to_the_bounds(judge, answer, verdict, jobs):
    clock = SlowRuns(0.4)
    report = judge(NOT_GROUPED, answer, most=3000, cases=None, jobs=jobs, **clock.options)
    assert report.verdict is verdict
    assert clock.seconds <= CHECK_SECONDS
    if verdict is Verdict.AC:
        assert report.tried["extreme"]
        assert "some of the tiny inputs, some of the generated inputs" in out_of_time(report)
    else:
        assert ids(report.left_out) == ["shrinking"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "words"), [("large", "large random inputs"), ("extreme", "of the extremes")]
)
def test_a_pass_lists_the_stage_that_was_cut(judge, stage, words):
    slow_if_large = f"if os.fstat(0).st_size > 99: {NOT_GROUPED}"
    report = judge(slow_if_large, most=3000, **SlowRuns(5, during=stage).options)
    assert words in out_of_time(report)


def test_a_pass_says_when_no_extreme_ran(judge):
    report = judge(**SlowRuns(30, during="large").options)
    assert "; extremes: none)" in report.message
    assert "none" not in judge().message


def test_a_pass_says_when_the_sanitizers_were_cut(judge, write):
    needs("c")
    judge(cases=0, most=1)
    source = '#include <stdio.h>\nint main() { int n, a; scanf("%d %d", &n, &a); printf("%d", a); }'
    clock = FakeClock()

    def listen(event):
        clock.tick = 1 if event == Began("sanitizers") else clock.tick

    report = check(write("a.c", source), clock, listen, problem="sums.py")
    assert "runs under sanitizers" in out_of_time(report)


def test_thorough_cuts_nothing(judge):
    report = judge(thorough=True, **SlowRuns(5).options)
    assert (report.verdict, report.left_out) == (Verdict.AC, ())
    assert report.tried["tiny"] >= 399


@pytest.mark.slow
def test_the_time_that_the_user_asks_for_takes_none_from_the_extremes(judge):
    clock = SlowRuns(1, during="generated")

    def listen(event):
        clock.listen(event)
        if event == Began("large"):  # The time that was asked for is over.
            clock.per_run = 0

    report = judge(cases=None, time=100, clock=clock, listen=listen)
    assert clock.seconds >= 100
    assert (report.left_out, report.tried["extreme"] > 0) == ((), True)


@pytest.mark.slow
def test_a_failure_is_announced_at_once_and_again_as_it_gets_smaller(judge):
    clock = SlowRuns(0.05, during="shrinking")
    report = judge(answer="sum(a) + (n > 40 and a[n // 2] > 9)", **clock.options)
    found = [event for event in clock.events if isinstance(event, Found)]
    inputs = [event.finding.confirmed.trial.case.input for event in found]
    assert clock.events.index(found[0]) < clock.events.index(Began("shrinking"))
    assert len(inputs) > 1
    assert inputs == sorted(inputs, reverse=True)
    assert inputs[-1].text == report.counterexample.input


@pytest.mark.slow
def test_a_check_ends_although_the_list_of_tiny_inputs_does_not(write):
    """Only five inputs are legal, but every longer list has to be tried to know it."""
    problem = write(
        "task.py",
        "def read(r):\n"
        "    a = r.ints(r.int(1, 200_000), 1, 2)\n"
        "    r.require(sum(a) == 4)\n"
        "    return a\n"
        "solve = len\n",
    )
    report = check(write("sol.py", "print(input())"), problem=str(problem))
    assert (report.verdict, report.cases) == (Verdict.UNCHECKED, 5)


def test_a_slow_reference_is_not_waited_for_once_the_samples_have_had_their_time(write):
    """Each of its runs is in the log, and moves the clock on by five seconds."""
    log = write("log", "").absolute()
    samples = [(str(n), str(n)) for n in range(100, 112)]
    problem = f"""def read(r): return r.int(1, 999)
def solve(n):
    with open({str(log)!r}, "a") as log: print(n, file=log)
    return n
SAMPLES = {samples}"""

    def clock():
        return 5 * len(log.read_text().split())

    report = check(write("a.py", "print(input())"), clock, problem=str(write("p.py", problem)))
    assert report.tried["sample"] == 12
    assert clock() <= CHECK_SECONDS + 5
