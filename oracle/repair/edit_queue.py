"""The edits of a program that are still to be tried, cheapest first."""

from collections.abc import Callable, Iterable
from functools import cache
from math import inf

from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.localisation import PlaceCost, cost_before_tracing
from oracle.repair.mutants.schemata import placements_of
from oracle.repair.rules import all_edits

#: The most text of edits in one build. A Java method cannot hold over 64 KB of bytecode.
_SCHEMATA_BYTES = 60_000
#: C and C++ have no such limit, and take most of a second to build even with no edits.
_NATIVE_SCHEMATA_BYTES = 150_000
#: The test that picks an edit adds about so much to its text.
_BYTES_PER_CHOICE = 20
#: Each whole copy of the program slows a build, so one build has only so many, and so much text.
_MOST_COPIES = 16
_COPIED_BYTES = 40_000
#: An edit that needs its own copy of a whole block, or of the program, takes as long to build as
#: dozens of others. So one with more text than this is left out if it is also this unlikely.
_BULKY_BYTES = 600
_DEAREST_BULKY = 11


class EditQueue:
    """Lists all the edits of a program, and hands them out in batches.

    Where several edits make the same program, only the first is handed out.
    """

    def __init__(self, code: Code, checkpoint: Callable[[], None] = lambda: None) -> None:
        """`checkpoint` is called as each edit is listed, and may raise to stop the work."""
        self.code = code
        #: The edit that first made each program, by the hash of its text.
        self._maker: dict[int, Edit | None] = {hash(code.root.text): None}
        self._waiting: list[Edit] = []
        for edit in all_edits(code):
            self._waiting.append(edit)
            checkpoint()
        self.reorder(cost_before_tracing(code))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def next_cost(self) -> float:
        return self.cost(self._waiting[-1]) if self._waiting else inf

    def cost(self, edit: Edit) -> float:
        """Add the cost of an edit's place to its own. Of several places, the cheapest counts."""
        return edit.cost + min(self._place_cost(node.statement or node) for node in edit.changes)

    def reorder(self, place_cost: PlaceCost) -> None:
        """Use new costs for the places. An edit whose cost is now infinite is dropped."""
        self._place_cost = cache(place_cost)
        self.put_back([])

    def put_back(self, edits: Iterable[Edit]) -> None:
        possible = (edit for edit in [*self._waiting, *edits] if self.cost(edit) < inf)
        self._waiting = sorted(possible, key=lambda edit: (-self.cost(edit), -edit.site.start))

    def take(self, most: int) -> list[Edit]:
        """Remove and return up to `most` edits, or as many as one build can hold."""
        taken, passed_over = list[Edit](), list[Edit]()
        room = _NATIVE_SCHEMATA_BYTES if self.code.is_c_or_cpp else _SCHEMATA_BYTES
        copies = min(_MOST_COPIES, 1 + _COPIED_BYTES // len(self.code.lean_text({})))
        while self._waiting and len(taken) < most and room > 0:
            edit = self._waiting.pop()
            if (
                self._maker.setdefault(hash(self.code.root.rewritten(edit.changes)), edit)
                is not edit
            ):
                continue
            placements = [] if self.code.is_python else placements_of(self.code, edit)
            is_bulky = any(len(one.text) > _BULKY_BYTES or not one.node for one in placements)
            if is_bulky and self.cost(edit) > _DEAREST_BULKY:
                continue
            if all(placement.node for placement in placements):
                room -= sum(len(placement.text) + _BYTES_PER_CHOICE for placement in placements)
                taken.append(edit)
            elif copies:
                copies -= 1
                taken.append(edit)
            else:
                passed_over.append(edit)
        self._waiting += reversed(passed_over)
        return taken
