import pytest

from oracle.external.moves import MOVES, sort_key


def least(text, is_legal, fails):
    def better(candidate):
        try:
            table = [line.split() for line in candidate.splitlines()]
            return sort_key(candidate) < sort_key(text) and is_legal(table) and fails(candidate)
        except (IndexError, TypeError, ValueError):
            return False

    while smaller := next((one for move in MOVES for one in move(text) if better(one)), None):
        text = smaller
    return text


def matrix(rows, cols, space=" "):
    cells = [["7" if (r, c) == (2, 3) else "1" for c in range(cols)] for r in range(rows)]
    return "".join(space.join(row) + "\n" for row in cells)


def is_matrix(rows, cols, body):
    return int(rows) == len(body) > 1 and all(len(row) == int(cols) > 1 for row in body)


SHAPES = {
    "rows first": ("6 9\n" + matrix(6, 9), lambda t: is_matrix(*t[0], t[1:]), "2 2\n0 0\n0 7\n"),
    "width first": (
        "6 6\n" + matrix(6, 6),
        lambda t: is_matrix(*t[0][::-1], t[1:]),
        "2 2\n0 0\n0 7\n",
    ),
    "square": ("8\n" + matrix(8, 8), lambda t: is_matrix(*t[0] * 2, t[1:]), "2\n0 0\n0 7\n"),
    "unspaced": (
        "8\n" + matrix(8, 8, ""),
        lambda t: is_matrix(*t[0] * 2, [r for (r,) in t[1:]]),
        None,
    ),
    "list": ("5\n3 1 7 1 5\n", lambda t: t[0] == [str(len(t[1]))] and len(t) == 2, "1\n7\n"),
    "counted line": ("4 3 7 1 5\n", lambda t: int(t[0][0]) == len(t[0]) - 1, "1 7\n"),
    "edges": (
        "9 3\n1 2\n3 7\n4 5\n",
        lambda t: int(t[0][1]) == len(t) - 1 and {len(line) for line in t} == {2},
        "0 1\n0 7\n",
    ),
}


@pytest.mark.parametrize("name", SHAPES)
def test_the_count_follows_what_is_dropped(name):
    text, is_legal, expected = SHAPES[name]
    found = least(text, is_legal, lambda text: "7" in text[1:])
    assert sort_key(found)[:2] == sort_key(expected or "2\n11\n17\n")[:2]
    assert expected is None or sorted(found) == sorted(expected)
