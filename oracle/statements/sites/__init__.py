"""From the text of a statement, in any form, to descriptions of its problem."""

from collections.abc import Iterator

from oracle.statements.description import Description
from oracle.statements.editors import from_json
from oracle.statements.pages import is_page, parse_page
from oracle.statements.sites import judges, leetcode, programmers, programs, samples_only


def describe(text: str) -> Iterator[Description]:
    """Yield the ways to read a statement, the best first. The caller takes one that fits."""
    if text.lstrip().startswith("{") and '"tests"' in text:
        yield from samples_only.describe(from_json(text))
    elif programmers.recognises(text):
        yield programmers.describe(text)
    elif is_page(text):
        page = parse_page(text)
        if question := leetcode.question_in(page):
            yield leetcode.describe(question)
        else:
            yield from programs.describe(judges.from_page(page))
    elif question := leetcode.pasted_question(text):
        yield leetcode.describe(question)
    else:
        yield from programs.describe(judges.from_text(text))
