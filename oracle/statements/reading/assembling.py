"""Combine the pictures of an input section into one layout.

The first may have a placeholder such as `case_i` or `query_i`. The later pictures, which show one
test case or the kinds of query, take its place.
"""

import re
from dataclasses import replace

from oracle.statements.description import Item, Line, Loop, Variants, variables
from oracle.statements.formulas import Name, NotUnderstood, number
from oracle.statements.reading.pictures import Gluing, read_picture

#: A name such as `query_i` or `case_i`, which stands for lines that a later picture shows.
_PLACEHOLDER = re.compile(r"query|case|test|event|op(?:eration)?$", re.IGNORECASE)


def assembled(pictures: list[tuple[Item, ...]], prose: str) -> tuple[Item, ...]:
    """`prose` is the text around them. Raises NotUnderstood."""
    if not pictures or not pictures[0]:
        raise NotUnderstood
    first, *others = pictures
    match first:
        case (Line((Name() as count,)), *rest) if others and _are_cases(rest, prose):
            return (
                first[0],
                Loop("case", number(1), count, assembled(others, prose), name="cases"),
            )
    for place, item in reversed(list(enumerate(first))):
        match item:
            case Loop(body=(Line((Name(name),)),)) if _PLACEHOLDER.match(name) or others:
                is_case = re.match("case|test", name, re.IGNORECASE)
                body = assembled(others, prose) if is_case else _queries(others, prose)
                loop = replace(
                    item, index="round", body=body, name="cases" if is_case else "queries"
                )
                return (*first[:place], loop, *first[place + 1 :])
    if others:
        return tuple(item for picture in pictures for item in picture)
    return first


def _are_cases(rest: list[Item], prose: str) -> bool:
    """Whether all that follows the first number is test cases, drawn there or not."""
    if not rest:
        return "test" in prose.lower()
    return all(re.match("case|test", one.name, re.IGNORECASE) for one in variables(tuple(rest)))


def _queries(pictures: list[tuple[Item, ...]], prose: str) -> tuple[Item, ...]:
    """The kinds of query are drawn after the input, or listed in the narrative as `1 x y`."""
    if not pictures:
        listed = re.findall(
            r"(?m)(?:^|[`$])(\d(?:(?:\\? |\$ \$){1,3}[A-Za-z][\w{}]{0,9}){0,9})[`$]?(?= ?:)", prose
        )
        pictures = [read_picture([line], Gluing.NEVER) for line in listed]
    branches = {}
    for line in (item for picture in pictures for item in picture):
        match line:
            case Line((Name(kind, ()), *rest)) if kind.isdecimal():
                branches[kind] = Line(tuple(rest))
            case _ if len(pictures) == 1:
                return pictures[0]
            case _:
                raise NotUnderstood
    if not branches:
        raise NotUnderstood
    return (Variants(tuple(branches.items())),)
