"""Split a statement at its headings, and take out its samples. All judges' headings are alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from oracle.message import say
from oracle.statements.description import Sample, StatementTooLarge, as_sample
from oracle.statements.pasted import Paste
from oracle.statements.pasted_samples import split_output

#: Characters in a statement, bar its samples. The longest real ones, pasted, have about 15,000.
MAX_PROSE = 50_000


class Section(Enum):
    #: Whatever comes before the first heading. Most judges begin the narrative there.
    TOP = auto()
    NARRATIVE = auto()
    CONSTRAINTS = auto()
    INPUT = auto()
    OUTPUT = auto()
    INTERACTION = auto()
    #: Partial scores, whose constraints hold only for some tests.
    SCORING = auto()
    NOTES = auto()
    #: A heading above all the samples. Under it, "Input" and "Output" mean those of a sample.
    EXAMPLES = auto()
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    #: The two headings of a table, whose cells run together when they are pasted.
    SAMPLE_TABLE = auto()


_HEADINGS = {
    Section.SAMPLE_TABLE: r"sample input \d+\tsample output",
    Section.SAMPLE_INPUT: (
        "(?:sample|example) input|input (?:sample|example)|入力例|예제 입력|样例输入|输入样例"
    ),
    Section.SAMPLE_OUTPUT: (
        "(?:sample|example) output|output (?:sample|example|for (?:the )?sample input)"
        "|出力例|예제 출력|样例输出|输出样例"
    ),
    Section.EXAMPLES: "examples?|samples?(?: tests?)?|примеры?|样例|输入输出样例",
    Section.INTERACTION: "interaction|input and output|input/output",
    Section.INPUT: (
        "(?:the )?inputs?(?: format| specification)?|入力|입력|输入(?:格式)?|входные данные"
    ),
    Section.OUTPUT: (
        "(?:the )?outputs?(?: format| specification)?|出力|출력|输出(?:格式)?|выходные данные"
    ),
    Section.CONSTRAINTS: "constrain[ts]{1,2}|制約|제한",
    Section.SCORING: "scoring|grading|(?:partial |sub)?(?:scores?|points)|subtasks?|部分点",
    Section.NOTES: "notes?|explanations?(?: (?:of|for) [\\w ]{1,30})?|hints?|примечание|힌트",
    Section.NARRATIVE: "problem(?: statement)?|statement|description|問題文|문제",
}
_HEADING = re.compile(
    r"[#* ]*(?:"
    + "|".join(f"(?P<{section.name}>{names})" for section, names in _HEADINGS.items())
    + r") ?#?\d{0,3}(?: ?\([^()]*\))?[*: ]*(?:copy|복사|скопировать)?",
    re.IGNORECASE,
)
#: No heading has more characters, and a longer line is not looked at.
_LONGEST_HEADING = 100


@dataclass
class Statement:
    """Each section is Markdown."""

    sections: dict[Section, str]
    samples: list[Sample]
    #: Whether each sample's `input` still has its output after it, with nothing to tell them apart.
    are_joined: bool = False

    def text(self, *sections: Section) -> str:
        return "\n".join(self.sections.get(section, "") for section in sections)


@dataclass
class _Block:
    """What stands under one heading."""

    section: Section
    lines: list[str] = field(default_factory=list)
    #: The sample, if a fence marks it. `lines` then has only what follows it.
    fenced: list[str] | None = None


def too_long() -> StatementTooLarge:
    fault = "the statement has over {most:,} characters besides its samples, so it was refused"
    return StatementTooLarge(say(fault, most=MAX_PROSE))


def statement_of(text: str, paste: Paste | None = None) -> Statement:
    """`text` is Markdown, unless it is a `paste`."""
    prose: dict[Section, list[str]] = defaultdict(list)
    inputs: list[str] = []
    outputs: list[tuple[str, str]] = []
    blocks = list(_blocks(text))
    for block in blocks:
        if block.section not in (Section.SAMPLE_INPUT, Section.SAMPLE_TABLE, Section.SAMPLE_OUTPUT):
            prose[block.section] += block.lines
        elif block.section is not Section.SAMPLE_OUTPUT:
            inputs.append(as_sample(block.lines if block.fenced is None else block.fenced))
        elif block.fenced is None:
            output, tail, remark = split_output(block.lines, paste)
            outputs.append((as_sample(output), as_sample(tail)))
            prose[Section.NOTES] += remark
        elif 0 < len(inputs) == len(outputs):  # A picture in a remark may be labelled as an output.
            prose[Section.NOTES] += [*(f"> {row}" for row in block.fenced), *block.lines]
        else:
            outputs.append((as_sample(block.fenced), ""))
            prose[Section.NOTES] += block.lines
    sections = {section: "\n".join(lines) + "\n" for section, lines in prose.items()}
    if sum(map(len, sections.values())) > MAX_PROSE:
        raise too_long()
    if paste:
        sections = {section: paste.restored(body) for section, body in sections.items()}
    if any(block.section is Section.SAMPLE_TABLE for block in blocks):
        return Statement(sections, [Sample(both, "") for both in inputs], are_joined=True)
    samples = [Sample(first, *second) for first, second in zip(inputs, outputs, strict=False)]
    return Statement(sections, samples)


def _blocks(text: str) -> Iterator[_Block]:
    block, in_examples = _Block(Section.TOP), False
    lines = iter(text.split("\n"))
    for line in lines:
        section, fenced = _section_under(line, block.section), None
        if line.lstrip().startswith("```"):
            fenced = list(takewhile(lambda row: not row.lstrip().startswith("```"), lines))
            section = _LABELS.get(re.split(r"[^a-z]", line.strip("` "))[0])
        if in_examples:
            section = _IN_EXAMPLES.get(section, section) if section else None
        if section:
            yield block
            block, in_examples = _Block(section), in_examples or section is Section.EXAMPLES
        is_sample = block.section in _LABELS.values() and block.fenced is None
        if fenced is not None and is_sample:
            block.fenced, block.lines = fenced, []
        elif fenced is not None:
            block.lines += [f"> {row}" for row in fenced]
        elif not section and line.strip() not in ("Copy", "복사", "Скопировать"):
            block.lines.append(line)
    yield block


#: A fence labelled `input1` needs no heading.
_LABELS = {"input": Section.SAMPLE_INPUT, "output": Section.SAMPLE_OUTPUT}
_IN_EXAMPLES = {Section.INPUT: Section.SAMPLE_INPUT, Section.OUTPUT: Section.SAMPLE_OUTPUT}


def _section_under(line: str, current: Section) -> Section | None:
    """Return the section that a line opens, or None if it goes on with the current one."""
    line = line.strip()
    found = _HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    if found and found.lastgroup:
        return Section[found.lastgroup]
    if current in (Section.TOP, Section.NARRATIVE, Section.EXAMPLES, Section.SAMPLE_INPUT):
        return None
    return Section.NOTES if re.match(r"#+ [A-Z][a-z]", line) else None
