"""Try edits, cheapest first, until one makes the program pass a check of its own.

1. Each edit is run on the smallest failing test. Nearly all of them fail it too.
2. An edit that passes is run on the other known tests. If it passes those, it is a candidate.
3. The first candidate may pass by luck, so the search goes a little further, and ranks all that
   it finds.
4. The best gets a check. If that finds a failing input, the input becomes a known test and
   the next candidate has its turn.

An edit that corrects only some of the failures makes a new version of the program, which is then
edited in the same way. That is how a program with two mistakes is repaired.

Costs are in bits: an edit that costs one more is half as likely to be the right one.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf

from oracle.build.builder import CompileError
from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.edit_queue import EditQueue
from oracle.repair.interface import (
    Candidate,
    Checked,
    Evidence,
    Failure,
    Obstacle,
    Repair,
    Suspect,
    Verifier,
)
from oracle.repair.known_tests import KnownTests, is_small, size
from oracle.repair.localisation import cost_after_tracing
from oracle.repair.mutants.runner import MutantRunner, Test
from oracle.repair.ranking import differ, likeliest_line, rank
from oracle.repair.symptoms import Fault, Hints, Symptom, fault_in
from oracle.run.program import Program
from oracle.search.budget import Clock

#: More failing tests than this rarely tell a partial correction from a full one any better.
_MOST_FAILING = 12
#: So many passing tests are run before the other failing ones, as they reject most bad edits.
_FIRST_PASSING = 12
#: An edit is a candidate once it passes so many batches of tests, and passes the larger number
#: before its check. A batch has 24 tests, or fewer if that would take over a second.
_CANDIDATE_BATCHES = 2
_BATCHES_BEFORE_CHECK = 7

#: How many edits one version gets before the others have a turn. The first build is small, so
#: that it is quick. Python needs no build, so its turns can be short.
_FIRST_BUILD_EDITS = 400
_LATER_BUILD_EDITS = 2000
_PYTHON_TURN_EDITS = 96

#: After the first candidate, the search goes on by so many bits, edits and seconds at most.
_FURTHER_BITS = 5
_FURTHER_EDITS = 400
_FURTHER_SECONDS = 1.5
#: Ranking traces each candidate on a few tests. A slow program gets this many times fewer than
#: fit in a batch.
_TRACE_SLOWDOWN = 3
#: Other patches are shown only if their scores are within so many bits of the best.
_RIVAL_BITS = 5
_MOST_PATCHES = 3
#: Each costs a check, and after so many a flawless patch is unlikely.
_MOST_FLAWED = 3

#: Builds do not count against the time for trying edits, until they take this many times as long.
_BUILDING_FACTOR = 2

#: What a second edit costs beyond its own cost, if the first corrected almost no failure.
_SECOND_EDIT_COST = 5


def repair(
    program: Program,
    evidence: Evidence,
    verifier: Verifier,
    clock: Clock,
    seconds: float,
    progress: Callable[[int], None] = lambda tried: None,
) -> Repair:
    """Search for `seconds`. `progress` is told how many edits have been tried."""
    search = _Search(program, evidence, verifier, clock, seconds, progress)
    with closing(search.runner), suppress(_Finished):
        search.run()
    search.result.patches = search.result.patches or search.flawed[:1]
    search.result.suspect = search.suspect()
    return search.result


class _Finished(Exception):
    """The time is up, or there is no need for another patch."""


@dataclass
class _Version:
    """This is a program to edit: the user's, or one in which some failures are corrected."""

    candidate: Candidate
    failure: Failure
    #: The tests that it fails, starting with that of `failure`.
    failing: list[Test]
    #: The cost of the edits that made it.
    cost: float = 0
    queue: EditQueue | None = None
    #: Whether its mutants are built with the sanitizers, which takes several times as long.
    is_sanitized: bool = False

    def __post_init__(self) -> None:
        symptom = self.failure.symptom
        shows_in_output = symptom.fault is Fault.OVERFLOW and symptom.output
        self.is_sanitized = symptom.needs_sanitizers and not shows_in_output

    @property
    def priority(self) -> float:
        return self.cost + (_SECOND_EDIT_COST if self.queue is None else self.queue.next_cost)


class _Search:
    def __init__(
        self,
        program: Program,
        evidence: Evidence,
        verifier: Verifier,
        clock: Clock,
        seconds: float,
        progress: Callable[[int], None],
    ) -> None:
        assert program.source
        self._verifier, self._clock, self._progress = verifier, clock, progress
        self._deadline, self._references = clock() + seconds, evidence.references
        self._building_seconds = _BUILDING_FACTOR * max(seconds, 0)
        failing = [evidence.failure.test, *sorted(evidence.failing, key=size)][:_MOST_FAILING]
        self._original = _Version(Candidate(program.source), evidence.failure, failing)
        self._versions = [self._original]
        self._tests = KnownTests([*evidence.passing, *failing])
        #: The failures that each version has left. Another that leaves the same ones is no better.
        self._remainders: set[frozenset[Test]] = set()
        #: While this holds any edit, the deadline waits for it to be checked.
        self._candidates: list[Edit] = []
        #: Edits that wait because a candidate on the same line is ahead of them.
        self._same_line: list[Edit] = []
        #: What each edit of the user's program corrects, if it is known to break nothing.
        self._corrections: dict[Edit, Suspect] = {}
        self.runner = MutantRunner(program, self._checkpoint)
        self.result = Repair()
        self.flawed: list[Candidate] = []

    def run(self) -> None:
        while self._versions:
            self._versions.sort(key=lambda version: version.priority)
            version, self._candidates = self._versions.pop(0), []
            try:
                self._take_turn(version)
            except (CompileError, RecursionError):  # The latter is for a very deep expression.
                self._give_up(version, Obstacle.CANNOT_BUILD)
            else:
                if version.queue and version.failing:
                    self._versions.append(version)
        self.result.exhausted = not self.result.obstacle

    def suspect(self) -> Suspect | None:
        queue = self._original.queue
        return None if queue is None else likeliest_line(self._corrections, queue)

    def _checkpoint(self) -> None:
        if not self._candidates and self._clock() > self._deadline:
            raise _Finished

    def _give_up(self, version: _Version, obstacle: Obstacle) -> None:
        if version is self._original:
            self.result.obstacle = obstacle

    def _take_turn(self, version: _Version) -> None:
        pending, flawed_before = deque(self._load(version)), len(self.flawed)
        while pending and len(self.flawed) == flawed_before:
            self._candidates, self._same_line = [], []
            self._try_batch(version, pending)
            if self._candidates:
                self._look_further(version, pending)
                waiting = [*self._verify(version), *self._same_line]
                pending.extendleft(reversed(waiting))
                self.result.tried -= len(waiting)
        if pending and version.queue is not None:  # The new flawed patch is worked on first.
            version.queue.put_back(pending)

    def _load(self, version: _Version) -> list[Edit]:
        """Build the version's next edits, and return them cheapest first."""
        is_first_turn = version.queue is None
        if version.queue is None:
            code = Code(version.candidate.source, self._hints(version))
            version.queue = EditQueue(code, self._checkpoint)
        queue, most = version.queue, _FIRST_BUILD_EDITS if is_first_turn else _LATER_BUILD_EDITS
        edits = queue.take(_PYTHON_TURN_EDITS if queue.code.is_python else most)
        with self._building():
            edits, postponed = self.runner.load(queue.code, edits, version.is_sanitized)
        queue.put_back(postponed)
        if is_first_turn:
            for test in self._tests.to_trace(version.failing)[1][:1]:
                self.runner.allow_startup(test)
            version.failing = self.runner.failures(None, version.failing)
            if not version.failing:
                self._retry_with_sanitizers(version)
                return []
            queue.reorder(cost_after_tracing(self.runner, *self._tests.to_trace(version.failing)))
        return sorted((edit for edit in edits if queue.cost(edit) < inf), key=queue.cost)

    @contextmanager
    def _building(self) -> Iterator[None]:
        """Put the deadline off for as long as a build takes, until the time for building is used.

        So a busy machine, on which builds are slow, tries as many edits as a quiet one.
        """
        self._checkpoint()
        began, deadline = self._clock(), self._deadline
        self._deadline += self._building_seconds
        try:
            yield
        finally:
            spent = min(self._clock() - began, self._building_seconds)
            self._deadline, self._building_seconds = (
                deadline + spent,
                self._building_seconds - spent,
            )

    def _retry_with_sanitizers(self, version: _Version) -> None:
        """In C or C++, a failure that does not recur in our build suggests undefined behaviour."""
        test, symptom = version.failure
        if version.is_sanitized or not self.runner.code.is_c_or_cpp:
            self._give_up(version, Obstacle.CANNOT_REPEAT)
            return
        version.failure = Failure(test, replace(symptom, needs_sanitizers=True))
        version.failing, version.queue, version.is_sanitized = [test], None, True
        self._versions.append(version)

    def _hints(self, version: _Version) -> Hints:
        test, symptom = version.failure
        answers = self._tests.usual_answers()
        inputs = "".join(one.input for one in version.failing if is_small(one))
        return Hints(symptom, test.expected, answers, is_small(test), self._references, inputs)

    def _try_batch(self, version: _Version, pending: deque[Edit]) -> None:
        test = version.failing[0]
        batch = [pending.popleft() for _ in range(min(len(pending), self.runner.batch_size(test)))]
        results = self.runner.passes([(edit, test) for edit in batch])
        self.result.tried += len(batch)
        self._progress(self.result.tried)
        for edit, passed in zip(batch, results, strict=True):
            if not passed:
                continue
            if not all(differ(edit, other) for other in self._candidates):
                self._same_line.append(edit)
            elif self._passes_known_tests(version, edit, _CANDIDATE_BATCHES):
                self._candidates.append(edit)

    def _look_further(self, version: _Version, pending: deque[Edit]) -> None:
        """Try the edits that cost a little more than the first candidate. It takes no new build."""
        queue = version.queue
        assert queue is not None
        if queue.code.is_python:
            pending += queue.take(max(0, _FURTHER_EDITS - len(pending)))
        dearest = queue.cost(self._candidates[0]) + _FURTHER_BITS
        end = self._clock() + _FURTHER_SECONDS
        while pending and queue.cost(pending[0]) <= dearest and self._clock() < end:
            self._try_batch(version, pending)

    def _passes_known_tests(self, version: _Version, edit: Edit, batches: int) -> bool:
        """An edit that breaks nothing but leaves some failures gives a new version to edit."""
        if self._breaks_a_test(version, edit, slice(_FIRST_PASSING)):
            return False
        left = self.runner.failures(edit, version.failing)
        if left and frozenset(left) in self._remainders:
            return False
        most = batches * self.runner.batch_size(version.failing[0])
        if self._breaks_a_test(version, edit, slice(_FIRST_PASSING, most)):
            return False
        if version is self._original:
            failures = len(version.failing)
            self._corrections[edit] = Suspect(edit.site.line, failures - len(left), failures)
        if left:
            (outcome,) = self.runner.outcomes([(edit, left[0])])
            symptom = Symptom(outcome.stdout, outcome.stderr, fault_in(outcome.stderr))
            symptom = replace(symptom, needs_sanitizers=self.runner.is_sanitized)
            self._add_version(version, edit, Failure(left[0], symptom), left)
        return not left

    def _breaks_a_test(self, version: _Version, edit: Edit, among: slice) -> bool:
        broken = self._tests.first_broken(self.runner, edit, version.failing, among)
        if broken:  # The test may be new to this version, which may fail it too.
            version.failing += self.runner.failures(None, [broken])
            self._corrections.pop(edit, None)
        return bool(broken)

    def _verify(self, version: _Version) -> list[Edit]:
        """Check the candidates, best first. After a flawed patch, return those still unchecked."""
        assert version.queue is not None
        _, passing = self._tests.to_trace(version.failing)
        affordable = self.runner.batch_size(version.failing[0]) // _TRACE_SLOWDOWN
        scores = rank(self.runner, version.queue, self._candidates, passing[:affordable])
        for done, (edit, score) in enumerate(scores.items(), 1):
            if not self._passes_known_tests(version, edit, _BATCHES_BEFORE_CHECK):
                continue
            candidate = self._edited(version, edit)
            checked = self._verifier.check(candidate)
            if checked.is_patch and not checked.is_flawed:
                self.result.patches.append(candidate)
                rivals = [
                    other for other in scores if score <= scores[other] <= score + _RIVAL_BITS
                ]
                self._add_rivals(version, [other for other in rivals if other is not edit])
                raise _Finished
            self._learn_from(version, edit, checked)
            if self._clock() > self._deadline:
                raise _Finished
            if checked.is_patch:
                return list(scores)[done:]
        return []

    def _learn_from(self, version: _Version, edit: Edit, checked: Checked) -> None:
        """Keep a flawed patch in case no better one is found, and go on from what it failed."""
        failure = checked.failure
        if checked.is_patch:
            self.flawed.append(self._edited(version, edit))
            # With no failure to go on from, it is just too slow, which no small edit cures.
            if not failure or len(self.flawed) == _MOST_FLAWED:
                raise _Finished
            # This version is nearly right, so it goes ahead of all the others.
            nearly_right = _Version(self.flawed[-1], failure, [failure.test], -_SECOND_EDIT_COST)
            self._versions.append(nearly_right)
        elif failure:
            self._tests.put_first(failure.test)
            if self.runner.failures(None, [failure.test]):  # So the edit did not cause it.
                version.failing.append(failure.test)
                self._add_version(version, edit, failure, [failure.test])
            else:
                self._corrections.pop(edit, None)

    def _add_rivals(self, version: _Version, edits: list[Edit]) -> None:
        for edit in edits:
            if len(self.result.patches) == _MOST_PATCHES or self._clock() > self._deadline:
                return
            if self._passes_known_tests(version, edit, _BATCHES_BEFORE_CHECK):
                checked = self._verifier.recheck(self._edited(version, edit))
                if checked.is_patch and not checked.is_flawed:
                    self.result.patches.append(self._edited(version, edit))

    def _add_version(
        self, parent: _Version, edit: Edit, failure: Failure, left: list[Test]
    ) -> None:
        """The fewer failures an edit leaves, the sooner the new version gets its turn."""
        share_left = len(left) / len(parent.failing)
        # The edit has proved useful, so it is likelier than its cost said before it was tried.
        cost = parent.cost + edit.cost / 2 + _SECOND_EDIT_COST * share_left
        self._remainders.add(frozenset(left))
        self._versions.append(_Version(self._edited(parent, edit), failure, left, cost))

    def _edited(self, version: _Version, edit: Edit) -> Candidate:
        source, summaries = version.candidate
        text = edit.applied_to(self.runner.code.root)
        return Candidate(replace(source, text=text), (*summaries, edit.summary))
