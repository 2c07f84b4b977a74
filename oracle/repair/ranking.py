"""Order the edits that pass every known test, so that the author's own correction comes first.

Several edits often pass. If `for i in range(n + 1)` runs past the end of `a = [0] * n`, one can
shorten the loop or lengthen the list. Both pass, but only the first shows the mistake. An edit's
score is a sum of costs in bits, and the lowest score wins:

- its own cost, which says how rare the mistake is, and for a name how unlike the two roles are;
- the cost of its place, from `localisation.py`;
- how much it changes the path that the program takes on the inputs that already passed;
- a penalty if it makes room for a bad index, and so hides the mistake.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from statistics import fmean

from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.edit_queue import EditQueue
from oracle.repair.interface import Suspect
from oracle.repair.localisation import TRACE_SECONDS
from oracle.repair.mutants.runner import Mutant, MutantRunner, Test
from oracle.syntax import node_types as types
from oracle.syntax.tree import Node

#: The cost of an edit that changes how often every statement runs, on every passing input.
_CHANGED_PATH_COST = 4
#: Enlarging an array is often right, but seldom when an edit elsewhere passes too.
_RESIZING_COST = 5
#: An edit that leaves any known failure, or corrects fewer than this, is more often than not on
#: another line than the mistake. docs/benchmarks.md has the figures.
_FEWEST_CORRECTED = 5
#: A line is named only if its best edit is this many bits cheaper than that of any other line.
_LEAD_BITS = 2.5
#: Each candidate costs some traced runs, so only the cheapest few are compared.
_MOST_COMPARED = 8


def rank(
    runner: MutantRunner, queue: EditQueue, edits: Sequence[Edit], passing: Sequence[Test]
) -> dict[Edit, float]:
    """Return the scores of the best edits, the best first."""
    scores = {edit: queue.cost(edit) for edit in edits}
    for edit in edits:
        if any(_is_array_size(runner.code, node) for node in edit.changes):
            scores[edit] += _RESIZING_COST
    best = sorted(edits, key=scores.__getitem__)[:_MOST_COMPARED]
    if len(best) > 1 and passing:
        before = [_profile(runner, None, test) for test in passing]
        for edit in best:
            after = [_profile(runner, edit, test) for test in passing]
            scores[edit] += _CHANGED_PATH_COST * fmean(map(_difference, before, after))
    return {edit: scores[edit] for edit in sorted(best, key=scores.__getitem__)}


def likeliest_line(corrections: Mapping[Edit, Suspect], queue: EditQueue) -> Suspect | None:
    """Of the edits that correct all the known failures, blame the line of one that stands out."""
    good = [
        edit
        for edit, suspect in corrections.items()
        if suspect.corrected == suspect.failures >= _FEWEST_CORRECTED
    ]
    if not good:
        return None
    best = min(good, key=queue.cost)
    rivals = (queue.cost(edit) for edit in good if edit.site.line != best.site.line)
    return corrections[best] if min(rivals, default=inf) >= queue.cost(best) + _LEAD_BITS else None


def differ(one: Edit, other: Edit) -> bool:
    """Tell whether two edits change different lines, and so are worth showing as two patches.

    Two edits of one line, such as `i <= n` and `i < n + 1`, are one patch to a reader.
    """
    return not {node.line for node in one.changes} & {node.line for node in other.changes}


def _profile(runner: MutantRunner, mutant: Mutant, test: Test) -> Counter[str]:
    """Return roughly how often each statement runs.

    A statement is keyed by the text of its first line, since an edit changes line numbers.
    """
    hits = runner.trace(mutant, test, TRACE_SECONDS).hits
    profile = Counter[str]()
    for statement in runner.traced_statements(mutant):
        profile[statement.text.partition("\n")[0]] += hits[statement]
    return profile


def _difference(before: Counter[str], after: Counter[str]) -> float:
    """Return the share of statements whose counts differ between two profiles.

    Only the statements that are in both programs, and that ran in at least one, are compared.
    """
    ran = [line for line in before if line in after and (before[line] or after[line])]
    return sum(before[line] != after[line] for line in ran) / max(1, len(ran))


def _is_array_size(code: Code, node: Node) -> bool:
    if code.is_size(node) or node.parent.type == "preproc_def":
        return True
    for outer in node.upward():  # Python writes `[0] * n`.
        product = outer.parent
        if product.type in types.BINARIES and product.first.type == "list":
            return outer is not product.first
    return False
