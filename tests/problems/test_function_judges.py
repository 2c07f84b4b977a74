"""What LeetCode and Programmers supply to a function, and how they call it."""

import re
from pathlib import Path

import pytest
from functions import alone
from support import ids, needs, needs_tool, program

from oracle.build.calls.caller import Entry
from oracle.build.functions import with_caller
from oracle.build.judges import LEETCODE, PROGRAMMERS
from oracle.build.languages import language_of
from oracle.build.quirks import make_source
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.run.shared_state import state_between_calls
from oracle.verdicts import Limits


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "on_programmers"),
    [
        ("a.py", "def f(a, k): return reduce(add, a) * k", "RE"),
        ("a.java", "class A { int f(int[] a, int k) { return new Pair<>(14, a).getKey(); }}", "CE"),
        ("a.cpp", "int f(vector<int> a, int k) { return (a[0] + a[1]) * k; }", "CE"),
    ],
)
def test_leetcode_supplies_imports_and_programmers_does_not(
    judge, write, name, source, on_programmers
):
    report = judge(name, source, more="JUDGE = 'leetcode'", **alone(write))
    assert (report.verdict, report.warnings) == ("AC", ())
    report = judge(name, source, more="JUDGE = 'programmers'", **alone(write))
    assert report.verdict == on_programmers


def test_leetcode_supplies_its_libraries(judge, write):
    write("node_modules/lodash/index.js", "exports.sum = (a) => a[0] + a[1]")
    scripts = {
        "a.js": "const f = (a, k) => _.sum(a) * k",
        "a.py": "def f(a, k): return sum(SortedList(a)) * k",  # Hypothesis depends on its library.
    }
    for name, source in scripts.items():
        report = judge(name, source, more="JUDGE = 'leetcode'", **alone(write))
        assert (report.verdict, report.warnings) == ("AC", ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("site", "warnings"), [("leetcode", []), ("programmers", ["language-standard"])]
)
def test_java_may_return_any_collection_and_use_the_judges_version(judge, write, site, warnings):
    source = """import java.util.*;
        class Solution { Stack<Integer> f(int[] a, int k) {
            Stack<Integer> kept = new Stack<>();
            kept.addAll(Arrays.stream(a).boxed().toList());
            return kept; } }"""
    report = judge("a.java", source, "a", more=f"JUDGE = '{site}'", **alone(write))
    assert (report.verdict, ids(report.warnings)) == ("AC", warnings)


def test_leetcode_supplies_the_module_os(judge, write):
    source = "def f(a, k): return int(os.path.commonprefix(['145', '146']))"
    report = judge("a.py", source, more="JUDGE = 'leetcode'", **alone(write))
    assert (report.verdict, report.warnings) == ("AC", ())


def test_leetcode_does_not_supply_the_names_in_os(judge, write):
    source = "def f(a, k): return int(os.path.commonprefix(['145', '146']) + sep[1:])"
    assert judge("a.py", source, more="JUDGE = 'leetcode'", **alone(write)).verdict == "RE"


def test_programmers_has_no_limit_on_the_digits_of_an_integer(judge, write):
    source = "def f(a, k): return len(str(10**5000))"
    report = judge("a.py", source, "5001", more="JUDGE = 'programmers'", **alone(write))
    assert report.verdict == "AC"


DEEP_CACHE = """class Solution:
    def f(self, a, k):
        @cache
        def depth(n):
            return n and 1 + depth(n - 1)
        return depth(30_000)
"""


@pytest.mark.parametrize("version", ["3.12", "3.13"])
def test_a_recursion_through_cache_is_as_deep_on_every_python(judge, write, configure, version):
    configure(f'[languages.python]\ntool = "{needs_tool(f"python{version}")}"')
    assert judge("a.py", DEEP_CACHE, "30_000", **alone(write)).verdict == "AC"
    script = "import sys\nfrom functools import cache\nsys.setrecursionlimit(10**6)\n"
    with program(f"{script}{DEEP_CACHE}Solution().f(0, 0)", "python") as built:
        built.run(Job(), 9)
    assert [note.message[:11] for note in built.notes] == [f"Python {version}"]


#: Each is right on its first call, and keeps something that makes a later call wrong.
LEAKS = {
    "a.py": "class Solution:\n    def f(self, a, k, memo={}):\n"
    "        return memo.setdefault(k, sum(a) * k)",
    "a.js": "let total = 0;\nfunction f(a, k) { for (const v of a) total += v; return total * k; }",
    "a.java": "class Solution { static int total;\n"
    "int f(int[] a, int k) { for (int v : a) total += v; return total * k; } }",
    "a.cpp": "#include <vector>\nint total;\n"
    "int f(std::vector<int> a, int k) { for (int v : a) total += v; return total * k; }",
}
CALLS = [("1\n5\n1\n", "5\n"), ("2\n3 4\n1\n", "7\n")]


def state_note(name, text, site):
    needs(language_of(Path(name)).name)
    source = make_source(name, text, language_of(Path(name), site))

    def arguments(text):
        *numbers, k = map(int, text.split()[1:])
        return numbers, k

    with Program(with_caller(source, Entry("f"), arguments, [([1], 1)]), Limits(9, 256)) as built:
        return state_between_calls(built, [(text, right.__eq__) for text, right in CALLS], 9)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEAKS)
def test_state_between_calls_is_found_with_the_call_that_leaves_it(name):
    note = state_note(name, LEAKS[name], LEETCODE)
    assert note.id == "state-between-calls"
    assert re.search(r"after `.*5.*`, the call `.*3, 4.*` returns `(5|12)`", note.message)


def test_state_is_no_fault_if_it_is_reset_or_if_each_test_has_its_own_process():
    assert state_note("a.py", LEAKS["a.py"], PROGRAMMERS) is None
    reset = LEAKS["a.js"].replace("{ for", "{ total = 0; for")
    assert state_note("a.js", reset, LEETCODE) is None


def test_a_check_on_leetcode_warns_of_state_between_calls(judge):
    report = judge("a.py", LEAKS["a.py"], most=1, more="JUDGE = 'leetcode'")
    assert (report.verdict, ids(report.warnings)) == ("AC", ["state-between-calls"])
