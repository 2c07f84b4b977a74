"""Faults that need many small inputs, or one unusual large one."""

from collections import Counter
from itertools import islice
from string import ascii_lowercase

import pytest
from support import FakeClock, check

from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.choices import RandomChoices

PAIR = "def read(r): return r.int(1, {top}, end=' '), r.int(1, {top})\ndef solve(a, b): return 0"


def pair_check(write, top, answer):
    solution = write("a.py", f"a, b = map(int, input().split())\nprint(int({answer}))")
    return check(solution, FakeClock(1e-5), problem=str(write("p.py", PAIR.format(top=top))))


@pytest.mark.slow
def test_where_there_are_few_legal_inputs_every_one_is_run(write):
    assert pair_check(write, 90, "0").message == "passed every legal input: 8,100 inputs in all"


def test_a_fault_on_one_pair_beyond_the_tiny_inputs_is_found(write):
    report = pair_check(write, 10**9, "hash((a, b)) == hash((4 * 4 + 1, 4 * 4 * 2 - 3))")
    assert report.counterexample.input == "17 29\n"


def test_variations_keep_the_sizes_and_the_rules_and_relate_their_values():
    def read(r):
        a = r.ints(r.int(1, 9), 1, 10**9)
        r.require(a[0] != a[-1])
        return a

    format = ReadFormat(read)
    found = filter(None, format.variations(RandomChoices(1), format.parse("3\n1000 7000 99999")))
    lists = [format.parse(given.text).arguments[0] for given in found]
    assert {len(a) for a in lists} == {3}
    assert any(max(a) < 10 for a in lists)
    assert any(a[:2] == [1000, 7000] and a[2] % 1000 == 0 for a in lists)


def test_a_list_of_two_million_reaches_its_bound():
    format = ReadFormat(lambda r: r.ints(r.int(1, 2_000_000), 0, 9))
    assert next(format.extremes()).text.startswith("2000000\n")


def test_an_extreme_has_the_most_cases_together_with_a_large_one():
    def read(r):
        cases = [r.ints(r.int(1, 1000), 1, 9) for _ in range(r.int(1, 100))]
        r.require(sum(map(len, cases)) <= 1000)
        return cases

    extremes = filter(None, islice(ReadFormat(read).extremes(), 3))
    inputs = [extreme.arguments[0] for extreme in extremes]
    assert (100, 500) in {(len(cases), max(map(len, cases))) for cases in inputs}


def test_some_graphs_are_lattices():
    format = ReadFormat(lambda r: r.graph(9, 12, connected=True))

    def degrees(given):
        return sorted(Counter(v for edge in given.arguments[0] for v in edge).values())

    drawn = filter(None, islice(format.varied(1), 200))
    assert sum(degrees(given) == [2, 2, 2, 2, 3, 3, 3, 3, 4] for given in drawn) >= 8


def test_some_lists_have_only_small_prime_factors_and_some_words_the_whole_alphabet():
    format = ReadFormat(lambda r: (r.ints(4, 1, 10**12), r.word(ascii_lowercase, 26)))
    drawn = [given.arguments for given in islice(format.varied(1), 300)]
    assert any(
        max(a) > 10**9 and all(30030**40 % x == 0 for x in a) and len(set(a)) > 2 for a, _ in drawn
    )
    assert any(word != "".join(sorted(word)) == ascii_lowercase for _, word in drawn)


def test_words_under_a_bound_on_their_sum_are_made_many_and_equal_and_with_a_long_one():
    def read(r):
        words, left = [], 3000
        for _ in range(r.int(2, 3000)):
            words.append(r.word("abc", 1, left))
            left -= len(words[-1])
        return words

    lists = [given.arguments[0] for given in ReadFormat(read).extremes() if given]
    assert ["c"] * 3000 in lists
    assert any(len(words) == len(words[0]) == 1500 for words in lists)
