"""The comment by which a draft records a constraint that was not read.

It is kept in the draft's text, so that it survives being written to a file, and the user ends the
warning `constraints-unread` by deleting it.
"""

import re
import textwrap

from oracle.text import printable

_MARK = "# Not read: "
_CONTINUATION = "#   "
_LINE_WIDTH = 100
#: A statement's sentence is shorter. The rest of a longer one would bury the draft.
_LONGEST_SENTENCE = 1000


def comment(sentence: str, indent: int = 0) -> list[str]:
    """Return the comment lines that record a sentence.

    Line breaks and control characters are removed, so its text cannot escape and become code.
    """
    text = printable(" ".join(sentence.split())[:_LONGEST_SENTENCE])
    return textwrap.wrap(
        text,
        _LINE_WIDTH - indent,
        initial_indent=_MARK,
        subsequent_indent=_CONTINUATION,
        break_long_words=False,
        break_on_hyphens=False,
    )


def is_from_samples(sentence: str) -> bool:
    """Say whether a comment records something that the samples supplied, such as a bound."""
    return "from the samples" in sentence


def leaves_out_a_rule(sentence: str) -> bool:
    """Say whether inputs may be illegal for it. A bound from the samples only makes them fewer."""
    return not sentence.endswith(("This is from the samples.", "These are from the samples."))


def unread_in(source: str) -> list[str]:
    """Return the sentences that the text of a problem file still records as not read."""
    pattern = rf"^[ \t]*{_MARK}(.+(?:\n[ \t]*{_CONTINUATION}.+)*)"
    found = re.findall(pattern, source, re.MULTILINE)
    return [re.sub(rf"\n[ \t]*{_CONTINUATION}", " ", one).strip() for one in found]
