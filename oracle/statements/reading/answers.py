"""Tell from a statement's wording which outputs are right, besides the expected one.

A sentence may allow an error in real numbers, any case of letters, any order, or several answers.
There are too many ways to say the last for any list to hold. So a sentence about the output that
has a word of choice in it, and is none of those four, is held as a doubt.
"""

import re
from dataclasses import replace

from oracle.statements.description import Answers
from oracle.statements.reading.latex import uniform
from oracle.statements.reading.tokens import sentences


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_PRINT = r"\b(?:print|output|return|construct|find|show|give|present|report|produce|provide)"
_ABOUT_OUTPUT = _any_of(
    r"\b(?:print|output|return|answer|solution|accept|judge|checker|grader|correct|construct)"
)
_ANY_CASE = _any_of(
    r"case[- ]insensitive|not case[- ]sensitive|\b(?:upper|lower)(?:[- ]?case)? or (?:upper|lower)",
    r"\b(?:any|arbitrary|either|mixed|whatever) (?:letter[- ])?(?:case|register"
    r"|capitali[sz]ation)\b",
    r"\b(?:letter )?(?:case|capitali[sz]ation)\b.{0,40}(?:not matter|ignored|irrelevant)",
    r"(?-i:\b(?:yEs|YeS|yES|YEs|nO)\b)",
)
_ANY_ORDER = _any_of(
    r"\bin (?:any|(?:an )?arbitrary|whatever|whichever) order",
    r"\border\b.{0,60}(?:not matter|n't matter|irrelevant|not important|unimportant)",
)
_SEVERAL = _any_of(
    rf"(?<!not ){_PRINT} any\b(?! (?:leading|extra|spaces))",
    r"\bany\b.{0,80}\b(?:is|are|be) (?:also )?(?:accepted|considered correct|judged as correct)",
    r"\b(?:multiple|several|many|more than one)\b.{0,150}\b(?:any|whichever)\b",
    rf"{_PRINT} (?:one (?:such|way|solution|example|possible)|an instance|such an?\b|one\.?$)",
)
#: Words that leave a choice. The last ones ask for "a" something, and not for "the" something.
_CHOICE = _any_of(
    r"\b(?:any(?:one|thing)?\b(?! (?:leading|extra|spaces))|arbitrar|whichever|whatever|construct)",
    r"\b(?:multiple|several|many|more than one|other|another|different|alternative)"
    r" (?:\w+ ){0,2}(?:solutions?|answers?|outputs?|ways to (?:do|answer))",
    r"\b(?:also|either|both|all|equally)\b.{0,40}\b(?:accept|correct|valid\b|fine|allowed|will do)",
    r"\b(?:accepted|considered|judged)\b.{0,20}\b(?:if|as long|when|provided)|\bchecker\b",
    r"not (?:be )?unique|(?:not|n't) matter|\bfree to\b|up to you|your (?:own )?(?:choice"
    r"|solution)",
    r"\byou (?:like|wish|prefer|choose)\b|\b(?:not|n't)\b.{0,30}\b(?:minimi[sz]e|maximi[sz]e)",
    r"\bone (?:possible|valid|correct|example|of (?:them|these|those))\b|\bspecial judge",
    rf"{_PRINT} (?:an?|one|some) (?:valid|possible|optimal|example|suitable|desired|way|solution"
    r"|permutation|sequence|array|assignment|arrangement|order|path|route|set|subset|pair|strategy)",
    rf"{_PRINT} (?:an?|one|some|two|three)\b.{{0,120}}"
    r"\b(?:such that|satisfying|that (?:satisf|is not|meets|achiev|makes|sorts))",
    r"\byou (?:may|can) (?:print|output|return|choose|pick)",
)
#: These single out one answer, whatever choice the sentence has raised.
_SINGLES_OUT = _any_of(
    r"lexicographically|\buniquely\b|\bis unique\b|\b(?:exactly|only) one (?:\w+ )?(?:answer"
    r"|solution)",
    rf"{_PRINT}\b.{{0,30}}\bthe (?:one with the )?(?:small|large|minim|maxim|first|earli|least|low"
    r"|high|greatest|number of|sum of)|how many",
)
_ERROR = _any_of(
    r"error|precision|accura|toleran|\bwithin\b|\bdiffer|\\frac *\{ *\||deviat|\boff by"
)
#: A small number, as in `5 * 10^{-3}`, `1e-6` or `0.001`. A paste may have lost the `^`.
_SMALL_NUMBER = re.compile(
    r"(?:(\d(?:\.\d+)?) ?\* ?)?\{?10\}? ?\^? ?[{(]? ?- ?(\d\d?)|\b(\d(?:\.\d+)?)[eE]-(\d\d?)"
    r"|\b(0\.0+\d+|0\.[15])\b"
)
_PLACES = re.compile(r"(?:at least|up to|to) \$?(\d\d?)\$? (?:correct )?(?:decimal|digits after)")
_REAL = re.compile(r"(?<!\S)-?\d+\.\d+(?!\S)")
_EXISTENCE = re.compile(r"(?i)^(?:yes|possible)$", re.MULTILINE)
#: A longer sentence is looked at only this far.
_LONGEST_SENTENCE = 1000


def answers_of(output: str, story: str, notes: str, samples: list[str]) -> Answers:
    """`output` is the section of that name, and `samples` are the samples' outputs."""
    about_output = _sentences(output)
    about_output += filter(_ABOUT_OUTPUT.search, _sentences(f"{story}\n{notes}"))
    real = next(filter(None, map(_REAL.search, samples)), None)
    answers = Answers()
    for sentence in about_output:
        answers = _with_sentence(answers, sentence, has_reals=bool(real))
    if answers.are_several or answers.doubt:
        return replace(answers, doubt="") if answers.are_several else answers
    if real and not _has_tolerance(answers):
        return replace(answers, doubt=f"A sample has {real[0]}, and no tolerance was found.")
    if any(_EXISTENCE.search(sample) and re.search(r"\d \d", sample) for sample in samples):
        return replace(answers, doubt="A sample answers yes, and then shows how.")
    return answers


def _with_sentence(answers: Answers, sentence: str, has_reals: bool) -> Answers:
    if _ERROR.search(sentence) and (error := _error_in(sentence)):
        return answers if _has_tolerance(answers) else _with_error(answers, sentence, error)
    if _has_tolerance(answers) and has_reals and not _SEVERAL.search(sentence):
        return answers  # It goes on about the error, or shows other outputs that are near enough.
    if _ANY_CASE.search(sentence):
        return replace(answers, ignores_case=True)
    if _ANY_ORDER.search(sentence) and re.search(rf"{_PRINT}|\border of", sentence, re.IGNORECASE):
        answers, sentence = replace(answers, any_order=True), _ANY_ORDER.sub("", sentence)
    if _SINGLES_OUT.search(sentence) and not re.search(rf"(?i){_PRINT} any\b", sentence):
        return answers
    if _SEVERAL.search(sentence):
        return replace(answers, are_several=True)
    return (
        replace(answers, doubt=answers.doubt or sentence) if _CHOICE.search(sentence) else answers
    )


def _has_tolerance(answers: Answers) -> bool:
    return bool(answers.absolute_error or answers.relative_error)


def _error_in(sentence: str) -> float | None:
    if found := _SMALL_NUMBER.search(uniform(sentence.replace("$", ""))):
        factor, exponent, mantissa, power, decimal = found.groups()
        return float(decimal or f"{factor or mantissa or 1}e-{exponent or power}")
    places = _PLACES.search(sentence)
    return float(f"1e-{places[1]}") if places else None


def _with_error(answers: Answers, sentence: str, error: float) -> Answers:
    """Where the kind of error is not named, either will do, so that no right answer is refused."""
    is_absolute, is_relative = (kind in sentence.lower() for kind in ("absolute", "relative"))
    return replace(
        answers,
        absolute_error=None if is_relative and not is_absolute else error,
        relative_error=None if is_absolute and not is_relative else error,
    )


def _sentences(text: str) -> list[str]:
    return [sentence[:_LONGEST_SENTENCE] for sentence in sentences(text.replace("**", ""))]
