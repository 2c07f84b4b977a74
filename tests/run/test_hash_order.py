"""The order of a Python set, which changes with the hash seed."""

import pytest
from support import program

from oracle.build.hashing import may_show_hash_order
from oracle.build.quirks import make_source
from oracle.run.outcome import Job


def test_the_order_of_a_set_varies_with_the_input_and_with_nothing_else():
    jobs = [Job(f"{n}\n") for n in range(12)]
    with program("print(*{'yes', 'no'})", "python") as built:
        warm, fresh = ([r.stdout for r in built.run_all(jobs, 5, fresh=way)] for way in (0, 1))
        assert built.hash_order(jobs[0], 5).id == "set-order"
    assert warm == fresh
    assert set(warm) == {"yes no\n", "no yes\n"}


def test_a_set_is_not_blamed_for_what_its_order_does_not_change():
    with program("print(max({'yes', 'no'}))", "python") as built:
        assert built.hash_order(Job(), 5) is None


@pytest.mark.parametrize(
    ("source", "shows"),
    [
        ("seen = set()\nif a not in seen: seen.add(a)\nprint(len(seen))", False),
        ("print(len(set(a)), sorted({1, 2}), a in {3}) # list(set(a))", False),
        ("seen = set()\nprint(seen.pop())", True),
        ("a = {w for w in words}\nb = a\nprint(b)", True),
        ("a = b = set()\nprint(*a)", True),
        ("def f(x, s): s.add(x); f(x, s)\nseen = set()\nf(1, seen)", False),
        ("def f(x, s): print(*s)\nseen = set()\nf(1, seen)", True),
        ("def f(x, s): print(*x)\nf(*[], set())", True),
        ("def f(s): s.add(1)\nf = print\nf(set())", True),
        ("def f(s): return s\nprint(f(set()))", True),
        ("print(sorted(set(a), key=len))", True),
        ("near = defaultdict(set)", True),
        ("self.seen = set()", True),
        ("print(*a.keys() & b)", True),
        ("print(hash(a))", True),
    ],
)
def test_only_a_program_that_could_tell_pays_for_many_hash_seeds(source, shows):
    assert may_show_hash_order(make_source("a.py", source)) is shows
