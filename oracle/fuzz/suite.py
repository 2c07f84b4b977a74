"""The tests that xdist runs on every worker."""

from oracle.fuzz.plugin import Post
from oracle.fuzz.references import cross_check
from oracle.fuzz.solution import hunt


def test_references(post: Post) -> None:
    assert cross_check(post) is None


def test_solution(post: Post) -> None:
    assert hunt(post) is None
