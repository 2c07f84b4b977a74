from support import problem_named

from oracle.problems.case import Case
from oracle.run.outcome import Outcome
from oracle.search.finding import Trial
from oracle.search.records import Records
from oracle.verdicts import Verdict


def square(side):
    rows = "".join(" ".join("0" * side) + "\n" for _ in range(side))
    return Case(problem_named("islands").format.parse(f"{side} {side}\n{rows}0 0\n"), "0\n")


def passed(side, seconds, memory_mb=10, fresh=False):
    outcome = Outcome(None, "", 0, seconds, memory_mb, "0\n", "")
    return Trial(square(side), outcome, Verdict.AC, fresh)


def recorded(*trials):
    records = Records()
    for trial in trials:
        records.add(trial)
    return records


def test_the_heaviest_are_those_that_a_fresh_process_would_measure_better():
    longest, hungriest, slow = passed(9, 0.01), passed(2, 0.01, memory_mb=90), passed(3, 0.2)
    already_long = passed(4, 2)
    records = recorded(passed(1, 0.02), longest, hungriest, slow, already_long)
    assert records.heaviest(limit_mb=128) == [longest.case, hungriest.case, slow.case]
    assert (records.max_seconds, records.max_memory_mb) == (2, None)


def test_a_run_that_was_long_enough_to_time_is_repeated_only_for_its_memory():
    hungriest, slow = passed(9, 0.4, memory_mb=30), passed(3, 0.5)
    records = recorded(hungriest, slow)
    assert (records.heaviest(limit_mb=128), records.max_seconds) == ([hungriest.case], 0.5)
