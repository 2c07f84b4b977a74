from math import inf

from hypothesis import given
from hypothesis import strategies as st
from support import FakeClock

from oracle.search.budget import CHECK_SECONDS, SEARCH_SECONDS, Budget

STAGES = ["pinned", "nearby", "tiny", "generated", "large", "large pinned", "extreme", "guided"]
ANALYSIS = ["earlier failure", "survey start", "survey", "shrinking", "proof", "explaining"]


def started(**options):
    clock = FakeClock(tick=0)
    return clock, Budget(clock=clock, **options)


def use_up(clock, deadline):
    clock.seconds += deadline.remaining()
    assert deadline.expired()


def test_an_activity_yields_items_until_its_time_is_up_and_is_then_listed():
    clock, budget = started()
    taken = []
    for item in budget.during("earlier failure", [1, None, 2, 3, 4, 5]):
        taken.append(item)
        clock.seconds += 1
    assert (taken, budget.cut_short) == ([1, 2, 3], ("earlier failure",))


def test_an_activity_that_ends_in_time_is_not_listed_however_late_it_gets():
    clock, budget = started()
    assert list(budget.during("tiny", [1, 2])) == [1, 2]
    clock.seconds += 100
    assert budget.cut_short == ()


def test_the_extremes_and_the_shrinker_have_time_even_if_all_before_them_ran_out():
    clock, budget = started()
    for activity in [*STAGES, *ANALYSIS]:
        deadline = budget.start(activity)
        if activity in ("extreme", "shrinking"):
            assert deadline.remaining() >= 3
        use_up(clock, deadline)
    assert budget.cut_short == (*STAGES, *ANALYSIS)


@given(st.lists(st.sampled_from(STAGES)), st.lists(st.sampled_from(ANALYSIS)))
def test_no_sequence_of_activities_overruns_the_check(stages, steps):
    clock, budget = started()
    for activities, end in ((stages, SEARCH_SECONDS), (steps, CHECK_SECONDS)):
        for activity in activities:
            use_up(clock, budget.start(activity))
        assert clock.seconds <= end


def test_builds_and_the_wait_for_a_tle_are_not_counted():
    clock, budget = started()
    deadline = budget.start("earlier failure")
    with budget.paused(), budget.paused():
        clock.seconds += 100
    clock.seconds += 17
    budget.excuse(16)
    assert (deadline.remaining(), budget.time_left()) == (2, CHECK_SECONDS - 1)


def test_a_wait_is_cut_to_what_is_left_but_never_to_nothing():
    clock, budget = started()
    clock.seconds = CHECK_SECONDS - 3
    assert (budget.timeout(2), budget.timeout(16)) == (2, 3)
    clock.seconds += 100
    assert 0 < budget.timeout(16) < 1


def test_thorough_cuts_no_stage_and_gives_shrinking_a_minute():
    clock, budget = started(thorough=True)
    clock.seconds += 1000
    for activity in ["pinned", "tiny", "generated", "large", "extreme", "heaviest", "sanitizers"]:
        assert budget.start(activity).remaining() == inf
    assert (budget.start("shrinking").remaining(), budget.time_left()) == (60, inf)


def test_a_request_to_stop_ends_the_search_but_not_the_shrinking():
    _, budget = started(stop_search=lambda: True)
    assert budget.start("generated").expired()
    assert not budget.start("shrinking").expired()


def test_a_short_check_shrinks_for_less_long_and_a_long_one_no_longer_than_usual():
    short, usual, long = (
        started(search_seconds=seconds)[1].start("shrinking").remaining()
        for seconds in (SEARCH_SECONDS / 2, SEARCH_SECONDS, 600)
    )
    assert 2 * short == usual == long


def test_a_short_search_shares_its_own_time_and_a_long_run_starves_no_later_stage():
    clock, budget = started(search_seconds=8)
    assert budget.start("extreme").remaining() == 4
    clock.seconds = 10
    assert budget.start("extreme").remaining() == 1
    assert budget.cutoff(searching=True).remaining() == SEARCH_SECONDS - 10
    clock.seconds = SEARCH_SECONDS
    assert budget.start("extreme").expired()
