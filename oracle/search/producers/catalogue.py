"""Every producer of small inputs, with the length of its turn."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.input import Input
from oracle.problems.problem import Problem
from oracle.search.budget import Deadline
from oracle.search.corpus import Corpus
from oracle.search.feedback.answers import ANSWER, Answers
from oracle.search.feedback.coverage import Coverage
from oracle.search.producers import sampling
from oracle.search.producers.boundaries import boundaries
from oracle.search.producers.dictionary import Dictionary
from oracle.search.producers.near_misses import near_miss
from oracle.search.producers.operands import from_operands

#: A turn takes this many parents from the corpus.
_PARENTS = 24


class Producer(NamedTuple):
    name: str
    #: The stage under which a report counts its inputs.
    stage: str
    inputs: Callable[[RandomChoices], Stream]
    #: The work of one turn: about 10 for each input, and 1 for each of its values.
    work: int
    #: How many inputs of a turn are traced, once the programs have probes.
    traced: int = 15
    #: Whether each input is so likely to fail that a slow reference is worth waiting for.
    is_aimed: bool = False


def basic_producers(format: Format, corpus: Corpus) -> list[Producer]:
    """These find most faults, so they run before the large inputs do."""
    random, mutations = partial(sampling.random, format), partial(_mutations, format, corpus)
    return [
        Producer("random", "generated", random, 5000, traced=30),
        Producer("mutations", "generated", mutations, 2000),
    ]


def medium_producer(format: Format) -> Producer:
    return Producer("medium", "generated", partial(sampling.medium, format), 3000, traced=5)


def bulk_producers(format: Format) -> list[Producer]:
    """These look for a fault that only one input in thousands shows."""
    producers = [medium_producer(format)]
    if isinstance(format, DescribedFormat) and format.draws:
        packed = partial(sampling.packed_cases, format)
        producers.append(Producer("packed cases", "generated", packed, 8000))
    return [
        *producers,
        Producer("variations", "generated", partial(sampling.variations, format), 150_000),
    ]


def guided_producers(
    problem: Problem,
    corpus: Corpus,
    answers: Answers,
    dictionary: Dictionary,
    coverages: Sequence[Coverage],
    deadline: Deadline,
) -> list[Producer]:
    """These are steered by what the programs say, print and do."""
    format = problem.format

    def constants(rng: RandomChoices) -> Stream:
        return _edited(format, dictionary.mutated, corpus.choose(rng, _PARENTS), rng)

    def near_misses(rng: RandomChoices) -> Stream:
        parents = corpus.choose(rng, _PARENTS, ANSWER) if answers.one_dominates else []
        return _edited(format, near_miss, parents, rng)

    def both_sides(rng: RandomChoices) -> Stream:
        return boundaries(problem, corpus.choose(rng, _PARENTS, ANSWER), rng)

    producers = [
        Producer("constants", "guided", constants, 3000),
        Producer("near misses", "guided", near_misses, 2000),
        Producer("boundaries", "guided", both_sides, 3000),
    ]
    if coverages:
        operands, mutations = (
            partial(from_operands, format, coverages, deadline),
            partial(_mutations, format, corpus),
        )
        producers.append(Producer("operands", "guided", operands, 3000, traced=40, is_aimed=True))
        producers.append(Producer("traced mutations", "guided", mutations, 1800, traced=150))
    return producers


def _mutations(format: Format, corpus: Corpus, rng: RandomChoices) -> Stream:
    parents = corpus.choose(rng, _PARENTS) if format.draws else []
    return format.in_batches(format.mutate(rng, parent) for parent in cycle(parents))


def _edited(
    format: Format,
    edit: Callable[[RandomChoices, Input], Calls | None],
    parents: list[Input],
    rng: RandomChoices,
) -> Stream:
    for parent in cycle(parents):
        draft = edit(rng, parent)
        yield format.rebuild(draft, parent) if draft else None
