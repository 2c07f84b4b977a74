"""A validator as a Description: one run backwards, with each question put to the Recorder.

A question is answered in the first of these ways that applies.

1. `eof`, or the start of a case that a closing line could replace, is a `Repeat` slot.
2. The head of a table makes the validator look ahead, and the whole table is one slot.
3. Anything else is a slot of its own. In a long loop, the questions that are predicted to follow
   are answered with it. If a prediction was wrong, its calls are taken back.

So the calls that are recorded hold just what the validator read.
"""

from bisect import bisect_left
from collections import Counter, deque
from dataclasses import dataclass, field

from oracle.errors import Illegal
from oracle.inputs.formats.testlib.blocks import BlockTaker, Sites
from oracle.inputs.formats.testlib.loops import SiteLoop
from oracle.inputs.formats.testlib.patterns import parse_pattern
from oracle.inputs.formats.testlib.prediction import Block, Predictor, State
from oracle.inputs.formats.testlib.process import (
    BrokenRule,
    Question,
    ValidatorProcess,
    ValidatorRun,
)
from oracle.inputs.formats.testlib.tables import TableSizer
from oracle.inputs.formats.testlib.traits import Traits
from oracle.inputs.model.calls import Call
from oracle.inputs.model.recording import MAX_VALUES, Outcome, Recorder, TooLarge, Violation
from oracle.inputs.model.sites import Site
from oracle.inputs.model.slots import Repeat
from oracle.message import say

#: Where a validator sets no bound on its cases, it is a probable rule that there are this few.
MAX_CASES = 20
_FEW_CASES_RULE = say("a test may have no more than {most} cases", most=MAX_CASES)
#: An input that breaks that rule has up to this many.
_MAX_IMPROBABLE_CASES = 200
#: Real tests of such a problem have many cases or large ones, but not both. An input with more
#: cases than this counts as having many.
_FEW_CASES = 3
#: The most values in an input that has many cases.
_MAX_VALUES_OF_MANY_CASES = 3000
#: A loop is predicted once it has had this many iterations. For a shorter one it would not pay.
_LONG_LOOP = 24
#: An answer holds no more blocks than were answered before it in the run, nor more than this.
_MAX_BLOCKS = 20_000
#: After this many wrong predictions, a run makes no more.
_MAX_WRONG_PREDICTIONS = 20
#: The site of our own rule about the closing line. No `ensuref` has so small a hash.
_CLOSING_RULE = 1


class ValidatorDescription:
    def __init__(self, validator: ValidatorProcess, traits: Traits, source: str) -> None:
        self._validator, self._traits, self.sites = validator, traits, Sites(source)
        self._sizer = TableSizer()

    def __call__(self, recorder: Recorder) -> Outcome:
        writer = _Writer(recorder, self._traits, self.sites, self._sizer)
        with self._validator.backwards(writer.reject) as run:
            return Outcome(text=writer.write(run))


@dataclass
class _Answer:
    """The blocks that are sent in one message."""

    blocks: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    #: For each block, how many words and how many recorded calls there are up to its end.
    word_ends: list[int] = field(default_factory=list)
    call_ends: list[int] = field(default_factory=list)
    #: For each block, the place that the source had got to at its end.
    marks: list[object] = field(default_factory=list)

    def add(self, block: Block, words: list[str], recorder: Recorder) -> None:
        self.blocks.append(block)
        self.words += words
        self.word_ends.append(len(self.words))
        self.call_ends.append(len(recorder.calls))
        self.marks.append(recorder.source.mark())

    def all_signatures(self) -> list[int]:
        if len(self.blocks) == 1:
            return [question.signature for question in self.blocks[0].questions]
        signatures = []
        for questions, rows, width in self.blocks:
            once = [question.signature for question in questions]
            signatures += once * (rows * width // len(questions))
        return signatures


class _Writer:
    """Answers the questions of one run."""

    def __init__(self, recorder: Recorder, traits: Traits, sites: Sites, sizer: TableSizer) -> None:
        self._recorder, self._traits, self._sites, self._sizer = recorder, traits, sites, sizer
        self._taker = BlockTaker(recorder, traits, sites)
        self._is_sampled = recorder.source.samples
        is_strict = recorder.source.keeps_probable_rules
        self._most_cases = MAX_CASES if is_strict else _MAX_IMPROBABLE_CASES
        self._answer = _Answer()
        self._predictor: Predictor | None = None
        self._wrong_predictions = self._values = self._unbounded_cases = 0
        #: The iterations so far of each loop that is not a table, and of each `Repeat`.
        self._iterations: Counter[int] = Counter()
        #: The words of the closing line that are yet to be read, once it has begun.
        self._closing_words: deque[str] | None = None
        self._last_rule = ""

    def write(self, run: ValidatorRun) -> str:
        while run.question:
            self._answer = _Answer()
            if word := self._steering_word(run.question):
                run.answer([run.question.signature], [word])
            else:
                self._send_blocks(run, run.question)
        if run.text is None:
            raise Illegal(self._last_rule)
        if self._traits.closing and self._closing_words is None:
            until = " ".join(self._traits.closing.words)
            rule = say("a case cannot begin with the closing line {until!r}", until=until)
            self._recorder.reject(rule, self._sites.of_rule(_CLOSING_RULE))
        return run.text

    def reject(self, broken: BrokenRule) -> None:
        """Report a broken rule to the source of values, with the position at which it broke.

        Values are sent ahead, so the validator may not have reached the last recorded call. `end`
        counts the calls that it had reached, and `offset` is that of the last value used in a
        block.
        """
        answer, calls = self._answer, self._recorder.calls
        end, offset = len(calls), None
        if broken.used and answer.blocks:
            index = bisect_left(answer.word_ends, broken.used)
            block, end = answer.blocks[index], answer.call_ends[index]
            if (words := block.rows * block.width) > 1:
                letters = len(calls[end - 1].values) // words
                offset = (broken.used - answer.word_ends[index] + words) * letters - 1
        self._last_rule = broken.rule
        violation = Violation(broken.rule, self._sites.of_rule(broken.site), end, offset)
        self._recorder.source.reject(violation, calls)

    def _steering_word(self, question: Question) -> str | None:
        """Return the answer to `eof`, or the next word of the closing line, or else None.

        These are the answers that decide whether another test case follows.
        """
        closing = self._traits.closing
        if question.kind == "more":
            return "1" if self._repeats(question, None) else "0"
        may_close = closing and question.site == closing.site and self._closing_words is None
        if closing and may_close and not self._repeats(question, " ".join(closing.words)):
            self._closing_words = deque(closing.words)
        if not self._closing_words:
            return None
        word = self._closing_words.popleft()
        if question.is_word and not parse_pattern(question.form).matches(word):
            raise Illegal(say("{word!r} is not a word of the pattern", word=word[:40]))
        return word

    def _repeats(self, question: Question, until: str | None) -> bool:
        """Ask the Recorder whether another case follows. `until` is the closing line, if any."""
        most = self._most_cases if self._is_sampled else MAX_VALUES
        slot = Repeat.after(self._iterations[question.site], 1, most, until)
        site = self._sites.of_question(question, "*")
        self._sites.unbounded_counts.add(site)
        (more,) = self._recorder.take(site, slot)
        self._iterations[question.site] += more
        self._unbounded_cases += more
        self._note_cases(self._iterations[question.site], site)
        return bool(more)

    def _note_cases(self, cases: int, site: Site) -> None:
        self._recorder.probably(cases <= MAX_CASES, _FEW_CASES_RULE, site)

    def _send_blocks(self, run: ValidatorRun, question: Question) -> None:
        loop = self._traits.loops.get(question.site)
        table = loop if loop and loop.shape else None
        predictor = self._predictor_for(run, question)
        if table:
            max_values = self._recorder.source.max_values
            block = self._sizer.block(run, table, self._taker.dummy_word, max_values)
        else:
            block = self._single(question)
        before = None
        if predictor:
            predictor.observe(block)
            before = predictor.save()
        self._take(block)
        if question.site == self._traits.unbounded_count:
            self._sites.unbounded_counts.add(self._sites.of_question(question))
            self._unbounded_cases = int(self._answer.words[0])
        if predictor:
            self._take_predicted(predictor)
        answer = self._answer
        run.answer(answer.all_signatures(), answer.words, is_table=len(answer.blocks) == 1)
        if run.forced:
            self._record_forced(run.forced)
        if run.used < len(answer.words) and (run.question or run.text is not None):
            self._take_back(run.used, table, before)

    def _single(self, question: Question) -> Block:
        if self._is_sampled and question.site == self._traits.unbounded_count:
            question = question._replace(hi=max(question.lo, self._most_cases))
        return Block((question,), 1, question.values_left)

    def _take(self, block: Block) -> None:
        words, calls = self._taker.take(block), self._recorder.calls
        self._answer.add(block, words, self._recorder)
        if block.questions[0].site == self._traits.unbounded_count and calls[-1].values:
            self._note_cases(calls[-1].values[-1], calls[-1].site)
        if self._predictor:
            self._predictor.advance(block, words[-1], self._is_keyword(block))
        if self._is_sampled and calls:
            self._values += len(calls[-1].values)
            if self._unbounded_cases > _FEW_CASES and self._values > _MAX_VALUES_OF_MANY_CASES:
                raise TooLarge.over(_MAX_VALUES_OF_MANY_CASES)

    def _is_keyword(self, block: Block) -> bool:
        question = block.questions[-1]
        return question.is_word and self._taker.scale(question) is not None

    def _predictor_for(self, run: ValidatorRun, question: Question) -> Predictor | None:
        """Begin to predict a loop once it has proved long, and stop when it has ended."""
        if self._predictor and question.site not in self._predictor.loop.sites:
            self._iterations[self._predictor.loop.head] = 0
            self._predictor = None
        loop = self._traits.loops.get(question.site)
        if loop and not loop.shape and not self._predictor:
            self._iterations[loop.head] += 1
            if self._iterations[loop.head] >= _LONG_LOOP:
                self._predictor = Predictor(loop)
        predictor = self._predictor
        if predictor and question.site == predictor.loop.head and predictor.is_due_to_look_ahead:
            sites = question.site, *predictor.loop.sites
            words = {site: self._traits.dummy_words[site] for site in sites}
            _, columns = run.look_ahead(words, self._recorder.source.max_values + 1)
            predictor.expect(columns[0].values)
            limit = self._recorder.source.max_values
            if self._is_sampled and self._values + sum(one.values for one in columns) > limit:
                raise TooLarge.over(limit)  # Drawing up to the limit would take many seconds.
        return predictor

    def _take_predicted(self, predictor: Predictor) -> None:
        if self._wrong_predictions >= _MAX_WRONG_PREDICTIONS:
            return
        for _ in range(min(len(self._recorder.calls), _MAX_BLOCKS)):
            block = predictor.predict()
            if not block:
                return
            self._take(block)

    def _take_back(self, used: int, table: SiteLoop | None, before: State | None) -> None:
        """Undo the blocks that the validator did not read. `before` is the predictor's state."""
        answer = self._answer
        last = bisect_left(answer.word_ends, used)
        if answer.word_ends[last] != used:
            if table and last == 0:
                table.shape = None  # It has a branch that no dry run met.
            raise Illegal(say("the validator did not read what it was expected to"))
        self._wrong_predictions += 1
        self._recorder.take_back(answer.call_ends[last], answer.marks[last])
        if self._predictor and before:
            self._predictor.restore(before)
            for block, end in zip(answer.blocks[: last + 1], answer.word_ends, strict=False):
                self._predictor.advance(block, answer.words[end - 1], self._is_keyword(block))

    def _record_forced(self, forced: dict[int, int]) -> None:
        """Correct the last call where the validator replaced our value with the only legal one."""
        call = self._recorder.calls[-1]
        values = [forced.get(offset, value) for offset, value in enumerate(call.values)]
        self._recorder.calls[-1] = Call(call.site, call.slot, tuple(values))
