"""Tell the words that restrict an input from those that only explain it.

Prose mixes the two, as in "n distinct integers — the heights of the towers". The words that give
the format must all be understood. An explanation cannot be, since it may be about anything, so it
is passed over only if it has none of the words by which statements restrict.
"""

import re

from oracle.statements.reading.patterns import COMPARISON, NUMBER, fullmatch, match, search
from oracle.statements.reading.tokens import Tokens

#: Words that restrict a value of any kind. A page's formula that is only an image is replaced by
#: the word "unreadable", since it might say anything.
_OF_ANY_VALUE = (
    "guarantee|guaranteed|assume|unreadable|even|odd|prime|coprime|multiple-of|power of (two|$)"
)
_OF_A_NUMBER = f"{_OF_ANY_VALUE}|square|distinct from|is _? distinct"
_OF_A_LIST = (
    f"{_OF_ANY_VALUE}"
    # Repetition and order.
    "|distinct (?! type|colors|colours)|differ|differs|permutation|same|sorted|increasing"
    "|decreasing|non-decreasing|ascending|descending|chronological|lexicographical|ordered by"
    # Size.
    f"|{COMPARISON}|positive|negative|non-negative|non-empty|longer than"
    # Negation and obligation.
    "|no|non|not|is-not|has-no|never|none|neither|only|always|once|twice|must"
    "|satisfies|such-that|holds|correct|valid|regular|balanced"
    # Shape.
    "|clockwise|counterclockwise|convex|coincide|intersect|overlap|symmetric|palindrome|acyclic"
    "|connected|leading|random|randomly|encoded|encrypted"
)
#: A sentence that begins so says what a value means.
_EXPLAINS = (
    "_* (denotes|denoted|described|described-by|corresponds|shows)"
    "|(similarly|here|where)? ,? _? $ (th _)? (of them)? is (?! $|either|one of|integer|string)"
    "|(first|second|third|last|$ th) (_|of (them|these _))? is (?! either|one of|integer|string)"
    "|(these|that|it|they) is (?! $|either)"
    "|(if $ (is ($|zero|one|two))?|otherwise) (,|then)+ (?! $|for|then)"
)

_PARTS = "(case|query|sets)"
_THEN = "((then|next) ,?)?"
#: Whole sentences that only say how the input is divided, allow something, or give advice.
_SAYS_NOTHING = (
    "guarantee",  # A heading, such as "Additional constraints on the input:".
    f"{_THEN} (follow|these followed-by|next is|next line contains)? (their? description of)?"
    f" each? $? {_PARTS} description? (follow|is-given|is as follow|on separate line)? below?"
    " (,? one per line|,? each _+ line)?",
    f"{_THEN} (follow their? description (of _+)?|their? description (of _+)? follow)",
    "(each? (case|input) (contains|consists-of)|there-is) (multiple|several|one or (more|several))"
    f" independent? {_PARTS} (in (input|each case))?",
    f"(description of)? each? ({_PARTS}|input) description?"
    " (consists-of|contains|described-by|is described (in|on)|is-given (in|on)|is (formatted)? as"
    " follow)"
    f" ((exactly|only)? ({NUMBER}|single|separate|several)? line (of input)?)?",
    "each (query|line) (is (of|in)?|has) one of _* (forms|type)",
    "_* empty-line _*",
    f"each {_PARTS} is independent",
    "each? (number|integer|value) ((in|on) _? line)? is",
    "input (consists-of|contains|is-given (from input)? in next type)",
    "here? ((?! only|not|no) _)* may (coincide|repeat|differ|is (equal|same|repeated|disconnected)"
    "|is in (each|arbitrary) order|has same _|contains (leading zero|duplicates)"
    "|(intersect|overlap|touch) ((?! but|no|not) _)*"
    "|(is|contains|has) (multiple|several|greater-than one|duplicate|equal|loop|repeated-edge)"
    " ((?! but|no|not) _)*)",
    "here? _* (is-not (necessarily|guaranteed to is)|may not is|not has to is) (distinct"
    "|connected)",
    "here? there may is ((?! only|but|no|at-most) _)*",
    "here? has-no additional? (constraint|constraints|limit|limits|bound|bounds) on _*",
    "here? (input|answer) _* not fit (in|into) $ bit _*",
    ",? not (use|write) _* (specifier|specificator) to _*|it is (preferred|recommended) to use _*",
    "_* (is|is numbered) (numbered|indexed) (from $ to)? $",
    "see (sample|samples|example|examples|note|notes) _*",
    "((you may)? consider|guarantee|assume)? that? each? _ _? is (numbered|indexed|enumerated) _*",
    "consider _ _? (numbered|indexed) _*",
    "each? _ is (undirected|directed) _?",
)


def restricts(explanation: Tokens) -> bool:
    return _has_bound(explanation, "between|in-range") or bool(search(_OF_A_LIST, explanation))


def restricts_a_number(explanation: Tokens) -> bool:
    """Like `restricts`, for the explanation of a single number, where fewer words count.

    In "n — the number of distinct colours", the word "distinct" does not restrict n.
    """
    comparing = f"{COMPARISON}|between|from|in-range|exceeds"
    return _has_bound(explanation, comparing) or bool(search(_OF_A_NUMBER, explanation))


def says_nothing_new(sentence: Tokens) -> bool:
    """Whether a sentence only announces, allows or explains something."""
    if any(fullmatch(pattern, sentence) for pattern in _SAYS_NOTHING):
        return True
    is_index_range = len(sentence) == 1 and re.fullmatch(
        r"\d[≤<][ij][≤<][^≤<]*", sentence[0].text.replace(" ", "")
    )
    return bool(is_index_range or (match(_EXPLAINS, sentence) and not restricts(sentence)))


def _has_bound(tokens: Tokens, comparing: str) -> bool:
    """Whether there is a comparison in a formula, or one of those words before a number."""
    if any(re.search("[≤≥<>≠∈]", token.text) for token in tokens):
        return True
    while found := search(f"({comparing}) <$>", tokens):
        if re.search(r"\d", found.groups[0][0].text):
            return True
        tokens = found.after
    return False
