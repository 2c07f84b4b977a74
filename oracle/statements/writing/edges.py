"""Find the edges in a layout, and turn "the graph is simple" into facts about them."""

from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Role,
    Text,
    call,
    names_in,
    number,
    shifted,
    split_offset,
)
from oracle.statements.writing.bounds import LOWER, UPPER, Bounds
from oracle.statements.writing.tree import Block, Field, Tree

_EACH = Name("edge", role=Role.INDEX)


def graph_rules(tree: Tree, bounds: Bounds, fact: Call, directed: bool) -> list[Formula]:
    """Return the facts about the edges' columns that `graph(property)` stands for.

    For "simple", u and v are vertices, `u != v`, and no two rows hold the same pair.
    """
    property = next(one.value for one in fact.operands if isinstance(one, Text))
    if property == "points":
        return _distinct_points(tree)
    tables = [block for block in tree.blocks if _ends(block, bounds)]
    tables = [one for one in tables if _is_variable(_ends(one, bounds)[0], bounds)] or tables
    if property == "tree":
        exact = [block for block in tables if split_offset(block.count)[1] == -1]
        if not exact and _has_parents(tree, bounds):
            return []
        tables = exact or tables[:1]
    else:
        tables = tables[:1]
    if not tables or (property == "reachable" and directed):
        raise NotUnderstood
    if property == "degree":
        degree = call("repeats", call("tuple", *_edge(tables[0], bounds)), _EACH)
        return [call("<=", degree, fact.operands[1])]
    return [one for block in tables for one in _facts(tree, block, bounds, property, directed)]


def _facts(
    tree: Tree, block: Block, bounds: Bounds, property: str, directed: bool
) -> list[Formula]:
    one, other = _ends(block, bounds)
    u, v = _edge(block, bounds)
    first = (bounds.of(one, LOWER) or [number(1)])[0]
    last = _last_vertex(tree, bounds, other)
    facts: list[Formula] = [call("<=", first, u), call("<=", u, last)]
    facts += [call("<=", first, v), call("<=", v, last)]
    if property in ("tree", "simple", "no-loops"):
        facts.append(call("!=", u, v))
    if property in ("tree", "simple", "no-repeats"):
        pair = (u, v) if directed and property != "tree" else (call("min", u, v), call("max", u, v))
        facts.append(call("distinct", call("tuple", *pair), _EACH))
    vertices = shifted(last, 1 - split_offset(first)[1])
    if property in ("tree", "connected", "reachable"):
        facts.append(call("connected", call("tuple", vertices, u, v), _EACH))
    if property == "acyclic":
        facts.append(call("acyclic" if directed else "forest", call("tuple", u, v), _EACH))
    if property == "tree" and block.count != shifted(vertices, -1):
        facts.append(call("==", block.count, shifted(vertices, -1)))
    return facts


def _edge(block: Block, bounds: Bounds) -> list[Name]:
    return [end.current.at(*end.current.indices[:-1], _EACH) for end in _ends(block, bounds)]


def _ends(block: Block, bounds: Bounds) -> list[Field]:
    """Return the two columns of a loop that could be the ends of edges, or an empty list.

    They are the first two whose upper bound is a variable such as N, or the only two columns if
    they have the same upper bound.
    """
    columns = [one for one in block.children if isinstance(one, Field) and not one.is_text]
    if block.is_horizontal or len(columns) < 2 or block.identifier in ("cases", "queries"):
        return []
    ends = [one for one in columns if _is_variable(one, bounds)]
    if len(columns) == 2 and bounds.of(columns[0], UPPER) == bounds.of(columns[1], UPPER):
        return columns
    return ends[:2] if len(ends) >= 2 else []


def _is_variable(column: Field, bounds: Bounds) -> bool:
    return all(map(names_in, bounds.of(column, UPPER)))


def _distinct_points(tree: Tree) -> list[Formula]:
    """The points are the rows of the only table, which has two columns."""
    match [block.children for block in tree.blocks if block.identifier != "cases"]:
        case [[Field() as x, Field() as y]]:
            return [call("distinct", call("tuple", x.current, y.current), x.blocks[-1].index)]
    raise NotUnderstood


def _last_vertex(tree: Tree, bounds: Bounds, end: Field) -> Formula:
    if stated := bounds.of(end, UPPER):
        return stated[0]
    for value in tree.fields:
        if value.written in (Name("N"), Name("n")):
            return value.current
    raise NotUnderstood


def _has_parents(tree: Tree, bounds: Bounds) -> bool:
    """Whether a list gives each vertex a smaller parent, which makes a tree whatever its values."""
    return any(
        split_offset(bound)[0] == value.blocks[-1].index
        for value in tree.fields
        if value.blocks
        for bound in bounds.of(value, UPPER)
    )
