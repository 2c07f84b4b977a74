"""The smallest inputs of a problem, in order of size.

They are listed once and used twice. The search runs the first few hundred. Later, if a
counterexample has 5 values and the program has passed every listed input with fewer, then no
smaller counterexample exists.
"""

from collections.abc import Callable
from itertools import chain
from math import inf

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.model.input import Input
from oracle.problems.case import Case, Cases
from oracle.search.ledger import Ledger

#: This many of the smallest inputs are run before any random one. They take well under a second.
TINY_CASES = 400
#: Up to this many are run for a proof, which is worth a few seconds.
PROOF_CASES = 3000


class Smallest:
    def __init__(self, format: Format) -> None:
        self._format = format
        #: The size of each input so far, and the hash of its text.
        self._sizes: list[int] = []
        self._hashes: list[int] = []
        #: The first inputs themselves. A longer list is run only once, and would fill the memory.
        self._kept: list[Input] = []
        #: The answers that those have had, by text.
        self._answers: dict[str, str] = {}
        self._unlisted = self._list()
        #: Whether the list holds every legal input.
        self._is_complete = False
        #: Whether no input so far was left out or came out of order.
        self._is_exact = True

    def listed(self, most: int, below: float = inf, steps: float = inf) -> Stream:
        """Yield the first `most` inputs that are smaller than `below`, in at most `steps`."""
        index = 0
        while index < most and steps > 0:
            steps -= 1
            given: Input | None = self._kept[index] if index < len(self._kept) else None
            if not given:
                try:
                    given = next(self._unlisted)
                except StopIteration:
                    return
            if given and given.measure.size >= below:
                return
            index += bool(given)
            yield given

    def so_far(self, most: int) -> list[Input]:
        """Return the first `most` inputs that are already listed. Listing more may never end."""
        return self._kept[:most]

    def answered(self, inputs: Stream, solve: Callable[[Stream], Cases]) -> Cases:
        """Answer listed inputs. `solve` is asked for the answers that are not known yet."""
        for given in inputs:
            if given and given.text not in self._answers:
                yield from self._noting_answers(solve(chain([given], inputs)))
            else:
                yield Case(given, self._answers[given.text]) if given else None

    def has_all_below(self, size: float) -> bool:
        """Say whether every legal input that is smaller than `size` has been listed."""
        is_past_it = bool(self._sizes) and self._sizes[-1] >= size
        return self._is_exact and (self._is_complete or is_past_it)

    def have_all_passed(self, ledger: Ledger, below: float = inf) -> bool:
        """Say whether every input that we can make, and that is smaller than `below`, has."""
        smaller = (key for key, size in zip(self._hashes, self._sizes, strict=True) if size < below)
        return self.has_all_below(below) and ledger.have_passed(smaller)

    def _noting_answers(self, cases: Cases) -> Cases:
        for case in cases:
            if case and case.expected is not None and len(self._answers) < PROOF_CASES:
                self._answers[case.text] = case.expected
            yield case

    def _list(self) -> Stream:
        tiny = self._format.tiny()
        if tiny is None:
            self._is_exact = False
            return
        for given in self._format.in_batches(iter(tiny)):
            if given:
                self._sizes.append(given.measure.size)
                self._hashes.append(hash(given.text))
                if len(self._kept) <= PROOF_CASES:
                    self._kept.append(given)
                self._is_exact = tiny.exact
            yield given
        self._is_complete, self._is_exact = True, tiny.exact
