"""Put the reports of the C and C++ sanitizers into plain words.

The sanitizers stop a program where it goes wrong, which may be long after the line at fault.
"""

import re

from oracle.build.source import Source
from oracle.explain.lines import recursion
from oracle.explain.uninitialised import uninitialised_variable
from oracle.message import Message, say
from oracle.repair.symptoms import UNSET_VALUE
from oracle.search.sanitize import Complaint
from oracle.verdicts import Note

_BAD_INDEX = re.compile(r"index (-?\d+) out of bounds for type '[^\[]*\[(\d+)\]")
_OVERFLOW = re.compile(r"signed integer overflow: (.*) cannot be .* '(.*)'")
#: Each pattern in a report, with its meaning. The first that matches counts.
_MEANINGS = {
    r"division by zero|^FPE$": say("it divides by zero"),
    r"shift": say("it shifts by more bits than the type holds, or by a negative number"),
    r"empty\(\)": say("it takes an item from an empty container"),
    r"buffer-(?:over|under)flow|size\(\)|insufficient space": say(
        "it reads or writes outside an array"
    ),
    r"^stack-overflow$": say("the stack is full"),
    r"use-after": say("it uses memory that has been freed, or has gone out of scope"),
    r"null pointer|^SEGV$": say("it uses an address that is not its own"),
    r"end of a value-returning function": say("the function ends without returning a value"),
}


def explain_complaint(source: Source, complaint: Complaint) -> Note:
    if overflow := recursion(source, complaint.report):
        return overflow
    is_unset = not complaint.line or UNSET_VALUE.search(complaint.what)
    if is_unset and (variable := uninitialised_variable(source)):
        return variable
    if not complaint.line:
        words = (
            "Its answer depends on what is left in memory. Look for a local variable or array that"
            " is given no first value."
        )
        return Note("sanitizer", say(words))
    if UNSET_VALUE.search(complaint.what):
        words = (
            "On line {line} {what}. That line may be right: look for a local variable or array"
            " that is given no first value."
        )
    else:
        words = "On line {line} {what}. The cause may be on an earlier line."
    message = say(words, line=complaint.line, what=plainly(complaint.what))
    return Note("sanitizer", message, complaint.line)


def plainly(complaint: str) -> Message:
    """Reword one line of a sanitizer's report as a clause about the program."""
    if UNSET_VALUE.search(complaint):
        return say("it uses a value that was never set")
    if found := _BAD_INDEX.match(complaint):
        return say("index {index} is outside an array of {size}", index=found[1], size=found[2])
    if found := _OVERFLOW.match(complaint):
        return say("{sum} is too large for {type}", sum=found[1], type=found[2])
    meanings = (meaning for pattern, meaning in _MEANINGS.items() if re.search(pattern, complaint))
    return next(meanings, say("the sanitizers report {complaint}", complaint=complaint))
