"""The stream of generated inputs, which `producers.py` makes. Those with rare answers are mutated.

It is made in batches. The parents of a batch are chosen a fixed number of batches before it is
run: those of batch 5, say, once batch 3 has been answered. So several batches can be made at once
on other cores, and yet the inputs depend only on the seed, never on timing or the number of jobs.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import count
from random import Random

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input
from oracle.problems.case import Case, Cases
from oracle.search.answers import Answers
from oracle.search.producers import batch, batch_size

#: A batch mutates this many earlier inputs.
_PARENTS = 24
#: How many batches to plan ahead. It starts low, so that early answers can steer the next ones,
_FEWEST_AHEAD = 2
#: and grows to this, so that a long search can keep many cores busy.
_MOST_AHEAD = 16
#: A batch with fewer unseen inputs than this suggests that the problem has few legal inputs.
_FEW_UNSEEN = 10
#: The stream ends after this many such batches in a row.
_MOST_POOR_BATCHES = 3
#: The record of inputs seen is cleared at this size, so that a long search fits in memory.
_MOST_SEEN = 100_000
#: An input whose values add up to more than this may be slow to run, so it goes last in its batch.
_HEAVY_MAGNITUDE = 10**7


def generated(
    format: Format,
    begin: Callable[[Stream], Iterable[Case | None]],
    answers: Answers,
    seed: int,
    jobs: int,
    wanted: float,
) -> Cases:
    """Yield cases until no new input turns up.

    `begin` starts to make and answer one batch. Once about `wanted` cases have been given, no batch
    is begun before it is needed.
    """
    rng, poor_batches = Random(seed), 0
    seen: set[int] = set()
    planned: deque[Stream] = deque()
    begun: deque[Iterable[Case | None]] = deque()
    for done in count():
        while len(planned) + len(begun) < min(max(_FEWEST_AHEAD, done // 3), _MOST_AHEAD):
            choices, number = RandomChoices(rng.getrandbits(64)), done + len(planned) + len(begun)
            inputs = batch(number, format, choices, answers.parents(rng, _PARENTS))
            planned.append(_light_first(_unseen(inputs, seen)))
        while planned and len(begun) < max(1, min(jobs, wanted / batch_size(done))):
            begun.append(begin(planned.popleft()))
        if len(seen) > _MOST_SEEN:
            seen.clear()
        seen_before = len(seen)
        for case in _worth_running(begun.popleft(), answers, seen):
            if case:
                wanted -= 1
            yield case
        poor_batches = poor_batches + 1 if len(seen) - seen_before < _FEW_UNSEEN else 0
        if poor_batches == _MOST_POOR_BATCHES:
            return


def mutations(format: Format, parents: list[Input], seed: int) -> Stream:
    """Yield small changes to `parents`, without end if there are any."""
    choices = RandomChoices(seed)
    while parents and format.draws:
        yield format.mutate(choices, choices.pick(parents))


def _worth_running(batch: Iterable[Case | None], answers: Answers, seen: set[int]) -> Cases:
    for case in batch:
        if case is None or hash(case.text) in seen:
            yield None
            continue
        seen.add(hash(case.text))
        answers.note(case)
        yield case if answers.is_worth_a_run(case) else None


def _unseen(inputs: Stream, seen: set[int]) -> Stream:
    return (given if given and hash(given.text) not in seen else None for given in inputs)


def _light_first(inputs: Stream) -> Stream:
    """Put the heavy inputs last, so that a slow program still meets more than a handful."""
    heavy: list[Input] = []
    for given in inputs:
        if given and given.measure.magnitude > _HEAVY_MAGNITUDE:
            heavy.append(given)
            yield None
        else:
            yield given
    yield from heavy
