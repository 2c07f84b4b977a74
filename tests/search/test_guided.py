"""Each guided producer finds a fault that the basic ones miss."""

from contextlib import closing

import pytest
from support import FakeClock, check, program

from oracle.checking.check import Check
from oracle.checking.request import Request
from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.search.budget import Budget
from oracle.search.plan import Exchange, Share
from oracle.search.producers.near_misses import near_miss
from oracle.search.producers.worst_cases import worst_case
from oracle.search.tracer import Tracer
from oracle.verdicts import Verdict


def found_by_guidance(ending):
    assert (ending.finding.confirmed.trial.verdict, list(ending.tried)[-1]) == (
        Verdict.WA,
        "guided",
    )
    return ending.finding.confirmed.trial.case.text


def test_a_rounding_error_at_a_boundary_of_the_answer(search):
    problem = """\
from math import isqrt
def read(r): return r.int(1, 10**18)
def solve(n): return (isqrt(8 * n + 1) - 1) // 2
"""
    solution = "print(int(((8 * int(input()) + 1) ** 0.5 - 1) / 2))"
    found_by_guidance(search(problem, solution, "boundaries"))


def test_a_constant_of_the_program_as_a_value(search):
    problem = "def read(r): return r.ints(3, 1, 10**9)\nsolve = len"
    solution = "print(len([x for x in input().split() if int(x) != 7 * 10**5 + 13]))"
    assert "700013" in found_by_guidance(search(problem, solution, "constants"))


def test_one_constant_of_the_program_as_every_value(search):
    problem = "def read(r): return r.ints(12, 0, 1000)\ndef solve(a): return 0"
    solution = "print(int({int(x) for x in input().split()} == {675}))"
    found_by_guidance(search(problem, solution, "constants"))


def test_a_string_of_the_program_in_a_word(search):
    problem = "def read(r): return r.word('abcdefghijklmnopqrstuvwxyz', 1, 20)\nsolve = len"
    solution = "print(len(input().replace('quiz', '')))"
    assert "quiz" in found_by_guidance(search(problem, solution, "constants"))


def test_a_constant_of_the_program_as_a_size(search):
    problem = "def read(r): return r.ints(r.int(1, 5000), 0, 9)\nsolve = len"
    solution = "n = int(input()); print(n + (n - 1 == 123))"
    assert found_by_guidance(search(problem, solution, "constant sizes")).startswith("124\n")


def test_near_misses_keep_the_sum_or_the_multiset():
    format, rng = ReadFormat(lambda r: r.ints(r.int(1, 9), 0, 999)), RandomChoices(1)
    parent = format.parse("3\n10 200 30")
    lists = [format.rebuild(near_miss(rng, parent), parent).arguments[0] for _ in range(40)]
    assert any(sum(one) == 240 and sorted(one) != [10, 30, 200] for one in lists)
    assert any(sorted(one) == [10, 30, 200] and one != [10, 200, 30] for one in lists)
    assert {len(one) for one in lists} == {3}


NEEDS_A_COMPUTED_VALUE = {
    "a.py": """a, b = map(int, input().split())
mixed = (a * 7919 + 104729) % 999983
print(1 if mixed == b else 0)""",
    "a.cpp": """#include <cstdio>
#define int long long
signed main() { int a, b; scanf("%lld %lld", &a, &b); int mixed = (a * 7919 + 104729) % 999983;
    printf("%d", mixed == b); }""",
    "Main.java": """public class Main { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    long a = in.nextLong(), b = in.nextLong();
    System.out.println((a * 7919 + 104729) % 999983 == b ? 1 : 0); } }""",
    "a.js": """const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log((a * 7919 + 104729) % 999983 === b ? 1 : 0);""",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", NEEDS_A_COMPUTED_VALUE)
def test_a_value_that_must_equal_one_that_the_program_computes(search, name):
    problem = "def read(r): return r.ints(2, 1, 10**6)\ndef solve(a): return 0"
    solution = NEEDS_A_COMPUTED_VALUE[name]
    found_by_guidance(search(problem, solution, "coverage", "operands", name=name, cases=100))


def test_a_value_that_equals_only_what_has_overflowed(search):
    """The products that fit an `int` come first, so they are the first of their size to be met."""
    problem = """\
def read(r): return r.int(1, 10**7, end=" "), r.int(-(2**31), 2**31 - 1)
def solve(a, b): return int(b % a == 0 and 1 <= b // a <= 900)
"""
    solution = """public class Main { public static void main(String[] z) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int a = in.nextInt(), b = in.nextInt(), found = 0;
    for (int k = 1; k <= 900; k++) if (a * k == b) found = 1;
    System.out.println(found); } }"""
    found = found_by_guidance(
        search(problem, solution, "coverage", "operands", name="a.java", cases=200)
    )
    assert int(found.split()[0]) * 900 >= 2**31


def test_a_sum_that_must_equal_another_value(search):
    problem = "def read(r): return r.ints(4, 1, 10**9)\ndef solve(a): return 0"
    solution = "a = list(map(int, input().split()))\nprint(int(sum(a) + 9 == 1001 * 777_001))"
    found_by_guidance(search(problem, solution, "coverage", "operands", cases=200))


def test_a_slow_solver_is_waited_for_on_an_input_that_is_aimed_at_a_comparison(search):
    problem = """import time
def read(r): return r.ints(2, 1, 10**6)
def solve(a):
    until = time.process_time() + (0.15 if a[0] > 1000 and a[1] > 1000 else 0)
    while time.process_time() < until: pass
    return 0
"""
    solution = NEEDS_A_COMPUTED_VALUE["a.py"].replace("== b", "== b and min(a, b) > 1000")
    found_by_guidance(search(problem, solution, "coverage", "operands", cases=300))


def nested_branches():
    """A program that prints 1 only if its first seven values are 3 1 4 2 0 3 1."""
    nested = "a = input().split() + input().split()\nanswer = 0\n"
    for depth, digit in enumerate("3142031"):
        nested += f"{' ' * depth}if a[{depth}] == '{digit}':\n"
    return f"{nested}        answer = 1\nprint(answer)"


def test_nested_branches_are_reached_one_at_a_time(search):
    problem = "def read(r): return r.ints(5, 0, 4), r.ints(3, 0, 4)\ndef solve(a, b): return 0"
    found_by_guidance(
        search(problem, nested_branches(), "coverage", "traced mutations", cases=1000)
    )


def test_a_special_case_that_only_the_reference_has(search, write):
    reference = write("accepted.py", nested_branches())
    problem = "def read(r): return r.ints(5, 0, 4), r.ints(3, 0, 4)"
    producers = "coverage", "traced mutations"
    found_by_guidance(search(problem, "print(0)", *producers, reference=reference, cases=1000))


def test_a_pass_names_the_branch_that_never_ran(write):
    problem = write("p.py", "def read(r): return r.int(1, 10**6)\ndef solve(n): return n")
    solution = "def unused():\n    pass\nn = int(input())\nif n < 0:\n    n = 0\nprint(n)"
    report = check(write("a.py", solution), problem=str(problem), cases=20)
    (note,) = report.left_out
    assert (report.verdict, note.id, note.line) == (Verdict.AC, "lines-not-run", 5)


def test_an_input_from_another_search_is_traced_and_one_with_a_new_branch_is_offered(write):
    problem = write("p.py", "def read(r): return r.ints(3, 1, 10**9)\nsolve = len")
    secret = "if input() == '987654321 ' + '123456789 5':\n    pass"
    offered, request = [], Request(str(problem), seed=1, jobs=1)
    exchange = Exchange(offered.append, take=lambda: ["987654321 123456789 5\n"])
    worker = Check(str(write("a.py", f"{secret}\nprint(3)")), request, clock=FakeClock(1e-5))
    worker.run_share(Share(), exchange, time_up=lambda: len(offered) > 1)
    assert offered[1:] == ["987654321 123456789 5\n"]  # The first had the first answer.


NAIVE_SEARCH = """\
text, pattern, found = input(), input(), 0
for start in range(len(text) - len(pattern) + 1):
    for i, letter in enumerate(pattern):
        if text[start + i] != letter:
            break
    else:
        found += 1
print(found)
"""


def worst_cases_of(text):
    format = ReadFormat(lambda r: (r.word("abc", 1, 50_000), r.word("abc", 1, 50_000)))
    with program(text, "python") as built, closing(Tracer.of(built)) as tracer:
        deadline = Budget(thorough=True).start("worst cases")
        return list(filter(None, worst_case(format, tracer, RandomChoices(1), deadline)))


def test_the_shape_that_makes_most_work_is_scaled_to_the_bounds():
    (worst,) = worst_cases_of(NAIVE_SEARCH)
    text, pattern = worst.arguments
    assert (len(text), len(pattern)) == (50_000, 25_000)
    assert pattern[:8000] in text[1000:]


def test_a_program_that_is_linear_on_every_shape_has_no_worst_case():
    assert worst_cases_of("for letter in input() + input():\n    pass") == []
