"""Give the producers of small inputs their turns, for as long as they find anything new.

In a round every producer has one turn, and another at once if the feedbacks made a discovery. The
length of a turn is counted in *work*, which is its inputs and their values. So it is the same on
every machine, and a problem with large inputs gets fewer of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import count
from math import inf

from oracle.inputs.formats.base import Stream
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input
from oracle.problems.case import Cases
from oracle.problems.timeouts import Timeout
from oracle.search.budget import Deadline
from oracle.search.corpus import Corpus
from oracle.search.costs import Costs
from oracle.search.feedback.answers import AnswerFeedback
from oracle.search.feedback.coverage import Coverage, CoverageFeedback
from oracle.search.ledger import Ledger, State
from oracle.search.loop import Feedback, Turn
from oracle.search.plan import Plan
from oracle.search.producers.catalogue import Producer, basic_producers, medium_producer
from oracle.search.streams import Streams

#: An input is this much work, besides its values. An attempt that fails has often tried repairs.
_INPUT_WORK = 10
_FAILED_ATTEMPT_WORK = 20
#: However slow its runs are, a turn takes no new input after this long.
_TURN_SECONDS = 1
#: A producer that keeps making discoveries has at most this many turns in a row.
_MOST_TURNS_IN_A_ROW = 4
#: A round in which no more than this share of the attempts gave an unseen input suggests that the
#: problem has few legal inputs.
_POOR_SHARE = 0.02
#: The producers have run dry after this many such rounds in a row.
_MOST_POOR_ROUNDS = 3
#: Nothing new is turning up after this many rounds with no discovery.
_QUIET_ROUNDS = 2
#: It takes this many while a program has a branch that no input has taken.
_QUIET_ROUNDS_IF_NOT_COVERED = 4
#: It takes this many under `--thorough`.
_QUIET_ROUNDS_IF_THOROUGH = 8
#: Where runs are slow, it is enough to have had no discovery for this long, and this many inputs.
_QUIET_SECONDS = 10
_QUIET_INPUTS = 2000
#: Slow runs on small inputs may take this many seconds, and this share of the check's time.
_FREE_SLOW_SECONDS = 1
_SLOW_SHARE = 1 / 8
#: A slow reference gets this long for one aimed input,
_ONE_WAIT_SECONDS = 0.7
#: and this long for them all. A wait that is in vain counts twice, so a brute force costs little.
_TOTAL_WAIT_SECONDS = 4
#: The record of inputs seen is cleared at this size, so that a long search fits in memory.
_MOST_SEEN = 200_000


class Skip(Enum):
    """Why an attempt at an input led to no run."""

    BROKE_A_RULE = auto()
    SEEN_BEFORE = auto()
    FOR_ANOTHER_WORKER = auto()
    LOOKS_SLOW = auto()
    HAS_NO_ANSWER = auto()


class Exploration:
    def __init__(self, streams: Streams, plan: Plan, ledger: Ledger, costs: Costs) -> None:
        self._streams, self._plan, self._ledger, self._costs = streams, plan, ledger, costs
        self._budget = streams.budget
        self._rng = RandomChoices(plan.share.seed(plan.seed))
        self.corpus = Corpus(lambda given: plan.exchange.offer(given.text))
        self.answer_feedback = AnswerFeedback(self.corpus)
        #: The programs that are traced. There are none until the scheduler has built them.
        self.coverages: list[Coverage] = []
        self._seen: set[int] = set()
        #: The attempts at an input in this round, and why some of them led to no run.
        self._attempts, self._skipped = 0, Counter[Skip]()
        self._waiting_left: float = _TOTAL_WAIT_SECONDS
        #: Whether the producers have stopped making inputs that had not been seen.
        self.has_run_dry = False

    def turns(
        self,
        producers: Sequence[Producer],
        deadline: Deadline,
        quota: float = inf,
        *,
        rounds: float = inf,
        until_quiet: bool = False,
    ) -> Iterator[Turn]:
        """Yield turns until the deadline, or for `quota` more inputs, or for so many `rounds`."""
        ledger, corpus, budget = self._ledger, self.corpus, self._budget
        enough, poor_rounds = len(ledger) + quota, 0
        last_discovery = 0, budget.elapsed(), len(ledger)
        for number in count(1):
            self._attempts, self._skipped = 0, Counter()
            run_before = len(ledger)
            for producer in filter(self._is_chosen, producers):
                for _ in range(_MOST_TURNS_IN_A_ROW):
                    if len(ledger) >= enough or deadline.expired():
                        return
                    discoveries = corpus.discoveries
                    yield self._turn(producer, deadline, enough - len(ledger))
                    if corpus.discoveries == discoveries:
                        break
                    last_discovery = number, budget.elapsed(), len(ledger)
            wasted = self._skipped[Skip.BROKE_A_RULE] + self._skipped[Skip.SEEN_BEFORE]
            is_poor = self._attempts - wasted <= _POOR_SHARE * self._attempts
            # A generator that is seeded by the clock repeats itself for a second, and then goes on.
            may_recover = self._attempts and self._streams.is_printing
            # After a doubtful failure, the executor may refuse every input that is new.
            is_stalled = not is_poor and len(ledger) == run_before
            poor_rounds = poor_rounds + 1 if is_stalled or (is_poor and not may_recover) else 0
            self.has_run_dry = poor_rounds == _MOST_POOR_ROUNDS
            is_quiet = until_quiet and self._is_quiet(number, *last_discovery)
            if self.has_run_dry or is_quiet or number == rounds:
                return

    def affordable(self, cases: Cases) -> Cases:
        """Drop the cases that look slow, while slow runs have had more than their share."""
        return (None if case and self._looks_slow(case.input) else case for case in cases)

    def _is_chosen(self, producer: Producer) -> bool:
        return self._plan.uses(producer.name)

    def _is_quiet(self, number: int, last_round: int, last_time: float, inputs_then: int) -> bool:
        if self._budget.thorough:
            return number >= last_round + _QUIET_ROUNDS_IF_THOROUGH
        is_covered = not any(coverage.has_untaken_branch for coverage in self.coverages)
        if number >= last_round + (_QUIET_ROUNDS if is_covered else _QUIET_ROUNDS_IF_NOT_COVERED):
            return True
        has_waited = self._budget.elapsed() - last_time > _QUIET_SECONDS
        has_tried_many = len(self._ledger) - inputs_then > _QUIET_INPUTS
        return has_waited and has_tried_many

    def _turn(self, producer: Producer, deadline: Deadline, most: float) -> Turn:
        inputs = producer.inputs(RandomChoices(self._rng.getrandbits(64)))
        inputs = self._budget.deadline_in(_TURN_SECONDS).limit(
            self._new(inputs, producer.work, most)
        )
        feedbacks: list[Feedback] = [self.answer_feedback]
        if self.coverages:
            feedbacks.append(CoverageFeedback(self.coverages, producer.traced, deadline))
        cases = self._streams.answered(inputs)
        if producer.is_aimed:
            cases = self._with_slow_answers(cases)
        return Turn(producer.stage, self._worth_running(cases), deadline, feedbacks)

    def _with_slow_answers(self, cases: Cases) -> Cases:
        for case in cases:
            if case and case.expected is None and self._waiting_left > 0:
                wait = self._budget.deadline_in(self._budget.timeout(_ONE_WAIT_SECONDS))
                began, problem = self._budget.now(), self._streams.problem
                (case,) = problem.solved([case.input], Timeout.LONG, wait.remaining)
                is_answered = case and case.expected is not None
                self._waiting_left -= (self._budget.now() - began) * (1 if is_answered else 2)
            yield case

    def _new(self, inputs: Stream, work: int, most: float) -> Stream:
        """Yield the inputs of one turn, with None for each that is not worth an answer."""
        if len(self._seen) > _MOST_SEEN:
            self._seen.clear()
        for given in inputs:
            if reason := self._reason_to_skip(given):
                self._skipped[reason] += 1
                yield None
            else:
                most -= 1
                yield given
            work -= _INPUT_WORK + given.measure.values if given else _FAILED_ATTEMPT_WORK
            if work <= 0 or most <= 0:
                return

    def _reason_to_skip(self, given: Input | None) -> Skip | None:
        self._attempts += 1
        if not given:
            return Skip.BROKE_A_RULE
        if hash(given.text) in self._seen:
            return Skip.SEEN_BEFORE
        self._seen.add(hash(given.text))
        if not self._plan.share.owns_generated(given):
            return Skip.FOR_ANOTHER_WORKER
        return Skip.LOOKS_SLOW if self._looks_slow(given) else None

    def _looks_slow(self, given: Input) -> bool:
        spent = self._costs.slow_seconds - _FREE_SLOW_SECONDS
        is_over = spent > 0 and spent > _SLOW_SHARE * self._budget.elapsed()
        return is_over and self._costs.is_slow_for_its_values(given)

    def _worth_running(self, cases: Cases) -> Cases:
        for case in cases:
            if case and not self._streams.answers.is_worth_a_run(case):
                self._skipped[Skip.HAS_NO_ANSWER] += 1
                case = None
            yield case


def generated(streams: Streams, seed: int) -> Cases:
    """Yield random cases, and mutations of those with rare answers, for a caller that runs none."""
    ledger = Ledger()
    exploration = Exploration(streams, Plan(seed), ledger, Costs())
    format = streams.problem.format
    producers = [*basic_producers(format, exploration.corpus), medium_producer(format)]
    for turn in exploration.turns(producers, streams.budget.deadline_in(inf)):
        cases = list(turn.cases)
        made = list(filter(None, cases))
        for case in made:  # The exploration would stop if the ledger did not grow.
            ledger[case.text] = State.UNCHECKED
        exploration.answer_feedback.examine(made)
        yield from cases
