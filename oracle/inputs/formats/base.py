"""What the rest of oracle can ask of a problem's inputs."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from math import inf
from time import monotonic

from oracle.errors import InputError
from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.generate.enumeration import Enumeration
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.input import Input
from oracle.inputs.model.spans import SizeLabel

#: In a stream, None stands for work that gave no input, so that its reader can keep a deadline.
Stream = Iterator[Input | None]
#: For each text, says why a validator refuses it, or "" if it does not.
Validator = Callable[[Sequence[str]], list[str]]

#: A batch of inputs ends at this many, since the rest of it may never be wanted.
_BATCH_INPUTS = 16
#: It also ends after this long, so that it puts off no deadline.
_BATCH_SECONDS = 0.005


class Format(ABC):
    """Every format can read an input and judge a draft. Most can make inputs too."""

    #: Whether it can make inputs of its own.
    draws = False
    #: Whether it can tell which smaller inputs are legal.
    shrinks = True
    #: If the format only imitates a validator, this is the real one. No input is used until it has
    #: accepted it. It runs programs, so a fork cannot call it.
    final_check: Validator | None = None

    def __init__(self) -> None:
        #: For each rule, how many attempts at an input were given up because of it.
        self.blame: Counter[str] = Counter()
        #: Sets up what the runs of a user's `read` need, once for many runs.
        self.prepared: Callable[[], AbstractContextManager[None]] = nullcontext

    def in_batches(self, inputs: Stream) -> Stream:
        """Make a few inputs at a time, since preparing for `read` costs as much as a small one."""
        while True:
            batch, due = list[Input | None](), monotonic() + _BATCH_SECONDS
            with self.prepared():
                for given in islice(inputs, _BATCH_INPUTS):
                    batch.append(given)
                    if monotonic() > due:
                        break
            if not batch:
                return
            yield from batch

    @abstractmethod
    def parse(self, text: str) -> Input:
        """Raises InputError for text that is no input at all, and Illegal for a broken rule."""

    @abstractmethod
    def rebuild(self, draft: Calls, original: Input) -> Input | None:
        """Turn an edit of `original` into an input, which `legal` has yet to pass."""

    def parse_all(self, texts: list[str]) -> list[Input | InputError]:
        results: list[Input | InputError] = []
        for text in texts:
            try:
                results.append(self.parse(text))
            except InputError as error:
                results.append(error)
        return results

    def legal(self, inputs: Iterable[Input]) -> Iterator[Input]:
        return iter(inputs)

    def prepare_to_fork(self) -> None:  # noqa: B027 - most formats have nothing to do
        """Do now whatever a fork of this process could not, before it goes on to make inputs."""

    def find_sizes(self) -> None:  # noqa: B027 - only a description has sizes to find
        """Find its sizes now, so that they do not depend on which sample is measured first."""

    def tiny(self) -> Enumeration | None:
        return None

    def estimated_count(self) -> float:
        """Return about how many legal inputs there are, or infinity if there are very many."""
        return inf

    def draw(self, choices: Choices, *, small: bool = False) -> Input | None:
        """Make an input of up to a few hundred values, or with `small` of about half that."""
        return None

    def draw_medium(self, choices: Choices) -> Input | None:
        """Make an input whose sizes are in the tens or the hundreds."""
        return None

    def mutate(self, choices: Choices, parent: Input) -> Input | None:
        return None

    def variations(self, choices: RandomChoices, parent: Input) -> Stream:
        """Make inputs with the parent's sizes and other values. Each costs less than a draw."""
        return iter(())

    def varied(self, seed: int) -> Stream:
        """Yield small independent inputs without end."""
        choices = RandomChoices(seed)
        while self.draws:
            yield self.draw(choices, small=True)

    def large(self, seed: int) -> Stream:
        return iter(())

    def extremes(self, skip: int = 0) -> Stream:
        """Yield the same sequence each time. The first `skip` items are None, and cost nothing."""
        return iter(())

    def size_bounds(self, reached: dict[SizeLabel, tuple[int, int]]) -> dict[SizeLabel, int]:
        """Return the most that each size can be, given the values and bounds it has had so far."""
        return {}
