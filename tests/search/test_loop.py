"""The loop and its scheduler, over an executor that runs no program."""

from collections import Counter
from contextlib import closing

import pytest
from support import FakeClock

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.search.budget import SEARCH_SECONDS, Budget
from oracle.search.corpus import Corpus
from oracle.search.costs import Costs
from oracle.search.ledger import Ledger, State
from oracle.search.loop import Loop
from oracle.search.plan import Plan
from oracle.search.scheduler import Scheduler
from oracle.search.streams import Streams

LIST = "def read(r): return r.ints(r.int(1, 300), 0, 10**6)\nsolve = sum"
CASES = """def read(r): return [r.ints(r.int(1, 50), 0, 9) for _ in range(r.int(1, 1000))]
solve = len"""


class FakeProgram:
    """The executor and the objective. It fails on the inputs whose arguments `is_wrong` picks."""

    def __init__(self, is_wrong):
        self.ledger, self._is_wrong = Ledger(), is_wrong
        self.inputs, self.failure = [], None

    def run(self, turn):
        for case in turn.deadline.limit(turn.cases) if turn.deadline else turn.cases:
            if case and self.ledger[case.text] is State.UNKNOWN:
                self.ledger[case.text] = State.PASSED
                self.inputs.append(case.input)
                if self._is_wrong(*case.input.arguments):
                    yield case.input

    def take(self, given):
        self.failure = given
        return True


@pytest.fixture
def explore(write):
    def explore(text, is_wrong=lambda *_: False, seed=1, without=("large", "extreme"), **plan):
        seconds = plan.pop("search_seconds", SEARCH_SECONDS)
        fake, budget = FakeProgram(is_wrong), Budget(clock=FakeClock(1e-6), search_seconds=seconds)
        plan = Plan(seed, uses=lambda name: name not in without, **plan)
        problem, loop = open_problem(str(write("p.py", text)), Request()), Loop(fake, fake)
        with closing(problem), closing(Streams(problem, budget)) as streams:
            loop.run(Scheduler(streams, plan, fake.ledger, list).turns())
        fake.tried = +loop.tried
        return fake

    return explore


@pytest.mark.slow
def test_a_seed_repeats_the_inputs_and_another_changes_them(explore):
    first, again, other = (
        [one.text for one in explore(LIST, seed=seed, cases=300).inputs] for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("cases", [0, 7, 300])
def test_as_many_inputs_are_generated_as_were_asked_for_and_guidance_stays_on(explore, cases):
    tried = explore(LIST, cases=cases).tried
    assert (tried["generated"], tried["guided"] > 0) == (cases, cases > 0)
    assert tried["guided"] <= 2 * cases


def test_a_short_search_keeps_every_stage_and_ends_after_one_guided_round(explore):
    short = explore(LIST, without=(), is_short=True).tried
    assert (short["tiny"], short["generated"]) == (400, 1500)
    assert min(short["large"], short["extreme"], short["guided"]) > 0
    assert short["guided"] < 1000


def test_a_short_search_that_has_no_time_left_still_runs_two_extremes(explore):
    assert explore(LIST, without=(), search_seconds=0, is_short=True).tried == {"extreme": 2}


def test_the_search_ends_at_the_first_result_that_its_objective_accepts(explore):
    fake = explore(LIST, lambda a: len(a) == 4)
    assert fake.inputs[-1] is fake.failure


def test_a_fault_that_needs_many_cases_in_one_input_is_found(explore):
    def is_wrong(cases):
        return len(cases) >= 100 and len(set(map(len, cases))) > 2

    assert explore(CASES, is_wrong, cases=1000).failure
    assert not explore(
        CASES, is_wrong, cases=200, without=("packed cases", "large", "extreme")
    ).failure


def test_medium_sizes_have_a_share(explore):
    lengths = [len(given.arguments[0]) for given in explore(LIST, cases=300).inputs]
    assert sum(length > 16 for length in lengths) >= 40


def test_a_rare_feature_is_chosen_as_often_as_a_common_one():
    format, corpus = ReadFormat(lambda r: r.int(0, 999)), Corpus()
    for number in range(1000):
        corpus.keep("answer", number == 0, format.parse(str(number)))
    chosen = Counter(given.text == "0\n" for given in corpus.choose(RandomChoices(1), 1000))
    assert 450 < chosen[True] < 550


def test_slowness_is_foreseen_from_a_product_of_two_values():
    format, costs, rng = ReadFormat(lambda r: r.ints(3, 1, 10**9)), Costs(), RandomChoices(1)

    def draw():
        values = [1 << rng.integer(0, 29) for _ in range(3)]
        return format.parse(" ".join(map(str, values))), values[0] * values[2] > 10**8

    for given, is_slow in (draw() for _ in range(100)):
        costs.add(given, 0.5 if is_slow else 0)
    fresh = [draw() for _ in range(200)]
    assert sum(costs.is_slow_for_its_values(given) == is_slow for given, is_slow in fresh) > 175


def test_a_long_run_is_foreseen_from_size_and_not_from_a_slow_start():
    format = ReadFormat(lambda r: r.ints(r.int(1, 5000), 0, 0))

    def zeros(n):
        return format.parse(f"{n}\n{'0 ' * n}")

    grows, slow_start = Costs(), Costs()
    for n, seconds in (1, 0.01), (100, 0.21):
        grows.add(zeros(n), seconds)
        slow_start.add(zeros(n), 3 + seconds / 20)
    assert [grows.is_long_for_its_size(zeros(n)) for n in (400, 900)] == [False, True]
    assert not slow_start.is_long_for_its_size(zeros(2500))
