"""Each mechanism of the guided stage finds a bug that random inputs miss."""

from contextlib import closing
from itertools import islice
from math import inf

import pytest
from support import FakeClock, check, needs, program

from oracle.build.coverage import blocks_run, instrument
from oracle.checking.check import Check
from oracle.checking.request import Request
from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.attacks import ATTACKS
from oracle.inputs.generate.choices import RandomChoices
from oracle.problems.case import Case
from oracle.run.outcome import Job, Outcome
from oracle.run.program import Program
from oracle.search.finding import Trial
from oracle.search.guided.cost import Costs
from oracle.search.guided.near_misses import near_miss
from oracle.search.guided.worst_cases import WorstCases
from oracle.search.plan import Exchange, Share
from oracle.search.stages import Stages
from oracle.verdicts import Verdict


@pytest.fixture
def guided(write, monkeypatch):
    """Check with few random inputs, so that the guided stage has the work to do."""
    monkeypatch.setattr(Stages, "_quota", lambda self: 150)
    monkeypatch.setattr("oracle.search.stages.TINY_CASES", 10)

    def guided(problem, solution, **options):
        return check(write("a.py", solution), problem=str(write("p.py", problem)), **options)

    return guided


def assert_found_by_guidance(report):
    assert (report.verdict, list(report.tried)[-1]) == (Verdict.WA, "guided")


def test_a_rounding_error_at_a_boundary_of_the_answer(guided):
    problem = """\
from math import isqrt
def read(r): return r.int(1, 10**18)
def solve(n): return (isqrt(8 * n + 1) - 1) // 2
"""
    assert_found_by_guidance(guided(problem, "print(int(((8 * int(input()) + 1) ** 0.5 - 1) / 2))"))


def test_a_constant_of_the_program_as_a_value(guided):
    problem = "def read(r): return r.ints(3, 1, 10**9)\nsolve = len"
    report = guided(problem, "print(len([x for x in input().split() if int(x) != 7 * 10**5 + 13]))")
    assert_found_by_guidance(report)
    assert "700013" in report.counterexample.input


def test_one_constant_of_the_program_as_every_value(guided):
    problem = "def read(r): return r.ints(12, 0, 1000)\ndef solve(a): return 0"
    report = guided(problem, "print(int({int(x) for x in input().split()} == {675}))")
    assert_found_by_guidance(report)


def test_a_string_of_the_program_in_a_word(guided):
    problem = "def read(r): return r.word('abcdefghijklmnopqrstuvwxyz', 1, 20)\nsolve = len"
    report = guided(problem, "print(len(input().replace('quiz', '')))")
    assert_found_by_guidance(report)
    assert report.counterexample.input == "quiz\n"


def test_a_constant_of_the_program_as_a_size(guided):
    problem = "def read(r): return r.ints(r.int(1, 5000), 0, 9)\nsolve = len"
    assert_found_by_guidance(guided(problem, "n = int(input()); print(n + (n - 1 == 123))"))


def test_near_misses_keep_the_sum_or_the_multiset():
    format, rng = ReadFormat(lambda r: r.ints(r.int(1, 9), 0, 999)), RandomChoices(1)
    parent = format.parse("3\n10 200 30")
    lists = [format.rebuild(near_miss(rng, parent), parent).arguments[0] for _ in range(40)]
    assert any(sum(one) == 240 and sorted(one) != [10, 30, 200] for one in lists)
    assert any(sorted(one) == [10, 30, 200] and one != [10, 200, 30] for one in lists)
    assert {len(one) for one in lists} == {3}


def nested_branches():
    """A program that prints 1 only if its first seven values are 3 1 4 2 0 3 1."""
    nested = "a = input().split() + input().split()\nanswer = 0\n"
    for depth, digit in enumerate("3142031"):
        nested += f"{' ' * depth}if a[{depth}] == '{digit}':\n"
    return f"{nested}        answer = 1\nprint(answer)"


def test_nested_branches_are_reached_one_at_a_time(guided):
    problem = "def read(r): return r.ints(5, 0, 4), r.ints(3, 0, 4)\ndef solve(a, b): return 0"
    report = guided(problem, nested_branches())
    assert_found_by_guidance(report)


def test_a_pass_names_the_branch_that_never_ran(guided):
    problem = "def read(r): return r.int(1, 10**6)\ndef solve(n): return n"
    report = guided(
        problem, "def unused():\n    pass\nn = int(input())\nif n < 0:\n    n = 0\nprint(n)"
    )
    (note,) = report.left_out
    assert (report.verdict, note.id, note.line) == (Verdict.AC, "lines-not-run", 5)


def test_a_special_case_that_only_the_reference_has(guided, write):
    reference = write("accepted.py", nested_branches())
    problem = "def read(r): return r.ints(5, 0, 4), r.ints(3, 0, 4)"
    assert_found_by_guidance(guided(problem, "print(0)", reference=reference))


def test_an_input_from_another_search_is_traced_and_one_with_a_new_branch_is_offered(write):
    problem = write("p.py", "def read(r): return r.ints(3, 1, 10**9)\nsolve = len")
    secret = "a, b, c = map(int, input().split())\nif a * b == 121932631112635269:\n    pass"
    offered, request = [], Request(str(problem), seed=1, jobs=1)
    exchange = Exchange(offered.append, take=lambda: ["987654321 123456789 5\n"])
    worker = Check(str(write("a.py", f"{secret}\nprint(3)")), request, clock=FakeClock())
    worker.run_share(Share(), exchange, time_up=lambda: bool(offered))
    assert offered == ["987654321 123456789 5\n"]


NAIVE_SEARCH = """\
text, pattern, found = input(), input(), 0
for start in range(len(text) - len(pattern) + 1):
    found += all(text[start + i] == letter for i, letter in enumerate(pattern))
print(found)
"""


def test_the_shape_that_slows_a_program_down_is_scaled_to_the_bounds(monkeypatch):
    monkeypatch.setattr("oracle.search.guided.worst_cases._ROUND_SECONDS", inf)
    monkeypatch.setattr("oracle.search.guided.worst_cases._ROUNDS", ((8000, 12), (30_000, 2)))
    format = ReadFormat(lambda r: (r.word("abc", 1, 50_000), r.word("abc", 1, 50_000)))
    with program(NAIVE_SEARCH, "python") as naive:
        (worst,) = filter(None, WorstCases(format, naive, timeout=0.3).search(RandomChoices(1)))
    text, pattern = worst.arguments
    assert (len(text), len(pattern)) == (50_000, 25_000)
    assert pattern[:8000] in text[1000:]


def test_cpp_reports_its_blocks_with_or_without_braces():
    text = """#include <cstdio>
constexpr int twice(int x) { if (x) return 2 * x; return 0; }
int main() {
    int n; scanf("%d", &n);
    for (int i = 0; i < twice(n); i++)
        if (n < 0)
            puts("never");
        else if (i > 2) { n += 0; }
}"""
    needs("cpp")
    with program(text, "cpp") as plain:
        source, blocks = instrument(plain.source)
        with Program(source, plain.limits, optimised=False) as traced:
            counts = blocks_run(traced.run(Job("2\n"), 5).stdout)
    lines = [(block.line, counts[index]) for index, block in enumerate(blocks)]
    assert sorted(lines) == [(4, 1), (6, 3), (7, 0), (8, 1), (8, 3)]


def test_inputs_like_a_slow_one_are_dropped_once_slow_runs_have_had_their_share():
    format, costs = ReadFormat(lambda r: r.ints(2, 1, 10**9)), Costs()

    def case(text):
        return Case(format.parse(text), "")

    for text, seconds in (("900000000 5", 0.001), ("7 900000", 3)):
        outcome = Outcome(None, "", 0, seconds, 0, "", "")
        costs.add(Trial(case(text), outcome, Verdict.AC, fresh=False))
    kept = costs.affordable(map(case, ["800000000 40", "1 70000000"]))
    assert [bool(one) for one in kept] == [True, False]


def attacks_on(read):
    with closing(ReadFormat(read).extremes()) as extremes:
        return {one.name: one for one in islice(extremes, 12) if one and one.name in ATTACKS}


def test_colliding_keys_are_made_only_where_values_may_repeat():
    found = attacks_on(lambda r: r.ints(r.int(1, 5000), 1, 10**9))
    (keys,) = found["attack-unordered-map"].arguments
    assert {key % 5087 for key in keys} == {0}
    assert len(set(keys)) == 5000
    distinct = attacks_on(lambda r: r.ints(r.int(1, 5000), 1, 10**9, distinct=True))
    assert list(distinct) == ["attack-quicksort"]


def test_the_attack_on_shortest_paths_is_legal_and_improves_one_vertex_often():
    def read(r):
        n, m = r.int(2, 1200, end=" "), r.int(1, 3000)
        return r.graph(n, m, weights=range(1, 10**6), connected=True)

    attack = attacks_on(read)["attack-shortest-paths"]
    (edges,) = ReadFormat(read).parse(attack.text).arguments
    ways_to_the_hub = [u - 1 + w for u, v, w in edges if v == 601]
    assert ways_to_the_hub == sorted(set(ways_to_the_hub), reverse=True)
    assert len(ways_to_the_hub) == 600


@pytest.mark.parametrize("first_goes_under", [True, False])
def test_the_attack_on_union_find_is_legal_and_makes_it_quadratic(first_goes_under):
    def read(r):
        return r.tree(r.int(2, 1200), ordered=True)

    (edges,) = ReadFormat(read).parse(attacks_on(read)["attack-union-find"].text).arguments
    parents, steps = {}, 0
    for edge in edges:
        roots = []
        for vertex in edge if first_goes_under else edge[::-1]:
            while vertex in parents:
                vertex, steps = parents[vertex], steps + 1
            roots.append(vertex)
        parents[roots[0]] = roots[1]
    assert steps > 1200**2 / 20


HALVES = "def read(r): return r.word('ab', 1, 2048)\n"
HALVES += "def solve(s): return int(s[: len(s) // 2] == s[len(s) // 2 :])"
BY_HASH = """\
from functools import reduce
s = input().encode()
def hashed(part): return reduce(lambda h, x: (h * 131 + x) % 2**64, part, 0)
print(int(hashed(s[: len(s) // 2]) == hashed(s[len(s) // 2 :])))
"""


def test_an_attack_is_a_failure_where_hacks_count(guided, monkeypatch):
    monkeypatch.setattr("oracle.inputs.shrink.shrinker.PASSES", ())
    monkeypatch.setattr("oracle.inputs.shrink.shrinker.LAST_RESORTS", ())
    report = guided(HALVES, BY_HASH, cases=0, judge="codeforces")
    assert (report.verdict, report.diagnosis[0].id) == (Verdict.WA, "attack")
    assert "Thue-Morse" in report.diagnosis[0].message


def test_an_attack_is_only_a_warning_on_other_judges(guided):
    report = guided(HALVES, BY_HASH, cases=0, judge="boj")
    assert (report.verdict, [note.id for note in report.warnings]) == (Verdict.AC, ["attack"])


def test_the_attack_on_union_find_suits_queries_but_not_coordinates():
    def queries(r):
        n = r.int(2, 1200)
        return r.rows(n, range(2), range(1, n + 1), range(1, n + 1))

    (rows,) = attacks_on(queries)["attack-union-find"].arguments
    assert rows[:2] == [(0, 1, 2), (0, 2, 3)]
    coordinates = range(10**6)
    points = attacks_on(lambda r: r.rows(r.int(2, 1200), coordinates, coordinates))
    assert "attack-union-find" not in points
