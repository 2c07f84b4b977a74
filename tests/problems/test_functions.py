"""Solutions that are functions, as Programmers' and LeetCode's editors hold them."""

import json
import shlex
from pathlib import Path

import pytest
from functions import TOTAL, alone
from support import EXAMPLES, check, example, ids, needs, oracle, program, reports

from oracle.build.languages import language_of
from oracle.run.outcome import Job

LARGEST = str(EXAMPLES / "largest")
#: One input, with every kind of value. No function gives its answer, so each shows what it returns.
EVERYTHING = r"""
FUNCTION = "f"
def read(r):
    r.int(1, 1)
    return -2**40, True, 0.5, ["", ' a  "b"\\\n', "한😀"], [[], [1, -2]], ["#.", "'#"]
def solve(big, flag, half, words, rows, board):
    return [[], ["another answer"]]
"""
DESCRIBERS = {
    "a.py": """class Solution:
    def f(self, big: int, flag, half, words: List[str], rows, board: List[List[str]]):
        print("debug", end="")
        board[0][0] = "."
        sizes = deque(map(len, rows))
        facts = [str(big), "yes" if flag is True else "", "half" * (half == 0.5)]
        return [], words, [*facts, f"{sizes[0]} {sizes[1]} {rows[1][1]}"], [board[1][0]]
""",
    "a.js": """/**
 * @param {character[][]} board
 */
var f = function(big, flag, half, words, rows, board) {
    console.log("debug");
    const sizes = [...rows.map((row) => row.length), rows[1][1]].join(" ");
    const facts = [`${big}`, flag === true ? "yes" : "", half === 0.5 ? "half" : "", sizes];
    return [[], words, facts, [board[1].shift()]];
};
""",
    "a.java": """package home;
public class Solution {
    public List<List<String>> f(long big, boolean flag, double half, String words[],
                                List<List<Integer>> rows, char[][] board) {
        System.out.print("debug");
        String sizes = rows.get(0).size() + " " + rows.get(1).size() + " " + rows.get(1).get(1);
        List<String> facts = List.of("" + big, flag ? "yes" : "", half == .5 ? "half" : "", sizes);
        return List.of(List.of(), Arrays.asList(words), facts, List.of("" + board[1][0]));
    }
}
""",
    "a.cpp": """typedef long long ll;
class Solution {
    using Words = vector<string>;
public:
    vector<Words> f(ll big, bool flag, double half, const Words words, vector<vector<int>>& rows,
                    vector<vector<char>> board) {
        cout << "debug";
        string sizes = to_string(rows[0].size()) + " " + to_string(rows[1].size()) + " ";
        Words facts = {to_string(big), flag ? "yes" : "", half == .5 ? "half" : ""};
        facts.push_back(sizes + to_string(rows[1][1]));
        return {{}, words, facts, {string(1, board[1][0])}};
    }
};
""",
}
#: What makes a program of each, given a call.
PASTED = {
    "a.py": "from typing import *\nfrom collections import *\n{source}\n{call}\nprint('!')",
    "a.js": "{source}\n{call}; console.log('!')",
    "a.java": "import java.util.*;\n{source}\nclass Main {{ public static void main(String[] a)"
    ' {{ {call}; System.out.println("!"); }} }}',
    "a.cpp": "#include <iostream>\n#include <vector>\nusing namespace std;\n{source}\n"
    'int main() {{ {call}; cout << "!"; }}',
}


def test_the_wrong_example_is_shrunk_shown_as_a_call_and_replayed(write):
    write("mine/one.in", "5\n7 1 0 110 42\n")
    wrong = example("largest/wrong/repeats-too-little.py")
    (report,) = reports(oracle("check", wrong, "-p", LARGEST, "--tests", "mine", "--json"))
    found = report["counterexample"]
    numbers = list(map(int, found["input"].split()[1:]))
    assert (report["verdict"], len(numbers), found["call"]) == ("WA", 2, f"solution({numbers})")
    again = oracle(*shlex.split(found["replay"])[1:])
    assert (again.returncode, found["call"] in again.stdout) == (1, True)


@pytest.mark.slow
def test_the_right_example_passes(write):
    right = example("largest/right/Solution.java")
    report = check(right, problem=LARGEST, **alone(write, "5\n3 30 34 5 9\n"))
    assert (report.verdict, report.warnings) == ("AC", ())


@pytest.mark.slow
@pytest.mark.parametrize("name", DESCRIBERS)
def test_every_kind_of_value_goes_in_and_comes_out_and_the_call_can_be_pasted(write, name):
    language = language_of(Path(name)).name
    needs(language)
    expected = [[], ["", ' a  "b"\\\n', "한😀"], [str(-(2**40)), "yes", "half", "0 2 -2"], ["'"]]
    problem = write("p.py", EVERYTHING)
    found = check(write(name, DESCRIBERS[name]), problem=str(problem)).counterexample
    assert (json.loads(found.actual), found.stderr.strip()) == (expected, "debug")
    source = DESCRIBERS[name].replace("package home;", "")
    with program(PASTED[name].format(source=source, call=found.call), language) as pasted:
        assert pasted.run(Job(), 20).stdout.strip().endswith("!")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "returned"),
    [
        ("True", "1"),
        ("'1'", "1"),
        ("'a  b'", "'a b'"),
        ("'a b'", "'a  b'"),
        ("['a b']", "['a', 'b']"),
        ("[]", "[[]]"),
        ("[[1], [2]]", "[[1, 2]]"),
        ("''", "None"),
        ("[1]", "{1}"),
        ("1", "print(1)"),
        ("1", "exit(print(1))"),
    ],
)
def test_results_are_compared_exactly(judge, write, right, returned):
    assert judge("a.py", f"def f(a, k): return {returned}", right, **alone(write)).verdict == "WA"


def test_a_right_function_passes_warm_whatever_it_prints_or_changes(judge):
    source = "def f(a, k=1, spare=0):\n    print(a)\n    a.append(0)\n    return sum(a) * k / 1\n"
    report = judge("a.py", source + "if __name__ == '__main__':\n    input()\n")
    assert (report.verdict, report.warnings, report.cases > 50) == ("AC", (), True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(a, k) -> None: a.sort()"),
        ("a.js", "/** @return {void} */\nconst f = (a, k) => { a.sort(); };"),
        ("a.java", "class Solution { void f(int[] a, int k) { Arrays.sort(a); } }"),
        (
            "a.cpp",
            "#include <vector>\nvoid f(std::vector<int> &a, int) { a = {3, 4}; }\nint main() {}",
        ),
    ],
)
def test_a_function_that_returns_nothing_answers_in_its_first_argument(judge, write, name, source):
    assert judge(name, source, "sorted(a)", **alone(write, "2\n4 3\n0\n")).verdict == "AC"


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("a.py", "def f(a): pass", "def f(a)\n  the problem's: f(list[int], int)"),
        ("a.py", "def f(k: int, a: List[int]): pass", "def f(k: int, a: List[int])"),
        (
            "a.py",
            "def g(a, k): pass",
            "no function f, which the problem calls as f(list[int], int)",
        ),
        ("a.java", "class Solution { int f(int[][] a, int k) {} }", "int f(int[][] a, int k)"),
        ("a.java", "class Solution { String f(int[] a, int k) {} }", "f(list[int], int) -> int"),
        ("a.cpp", "int f(int *a, int k) {}", "int f(int *a, int k)"),
        ("a.cpp", "int f(ListNode a, int k) {}", "does not fit"),
        ("a.c", "int f() {}", "not in C"),
    ],
)
def test_a_signature_that_does_not_fit_is_an_error_with_both_shapes(judge, name, source, said):
    report = judge(name, source)
    assert report.verdict == "ERROR"
    assert said in report.message


@pytest.mark.parametrize(
    ("name", "source", "number"),
    [
        ("a.java", "class Solution { long f(int[] a, int k) { return 0; } }", 2**31),
        ("a.js", "function f(a, k) { return 0; }", 2**53 + 1),
    ],
)
def test_a_number_that_a_parameter_cannot_hold_accuses_no_one(judge, write, name, source, number):
    report = judge(name, source, "0", most=number, **alone(write, f"1\n{number}\n0\n"))
    assert (report.verdict, "cannot hold" in report.message) == ("ERROR", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "verdict", "place"),
    [
        ("a.py", "def f(a, k):\n    return a[9]", "RE", 'a.py", line 2'),
        ("a.py", "\ndef f(a, k)\n    pass", "CE", "line 2"),
        ("a.js", "function f(a, k) {\n  return a[9][9];\n}", "RE", "a.js:2"),
        ("a.java", "class Solution {\nint f(int[] a, int k) { return a[9]; } }", "RE", "a.java:2"),
        ("a.cpp", "#include <vector>\nint f(std::vector<int> a, int k) {\nb;}", "CE", "3 | b;"),
    ],
)
def test_lines_are_the_users_own(judge, write, name, source, verdict, place):
    report = judge(name, source, **alone(write))
    said = report.counterexample.stderr if report.counterexample else report.message
    assert (report.verdict, place in said) == (verdict, True)


def test_a_cpp_function_with_its_own_includes_may_use_the_names_of_others(judge, write):
    source = (
        "#include <vector>\nusing namespace std;\nint accumulate;\n"
        "int f(vector<int> a, int k) { for (int v : a) accumulate += v; return accumulate * k; }"
    )
    report = judge("a.cpp", source, **alone(write))
    assert (report.verdict, ids(report.warnings)) == ("AC", [])


@pytest.mark.parametrize(("error", "verdict"), [("1e-8", "AC"), ("1e-3", "WA")])
def test_a_tolerance_reaches_into_lists(judge, write, error, verdict):
    source = f"def f(a, k): return [v / 3 + {error} for v in a]"
    report = judge("a.py", source, "[v / 3 for v in a]", more="TOLERANCE = 1e-6", **alone(write))
    assert report.verdict == verdict


def test_samples_may_be_written_as_python_would(judge):
    samples = "SAMPLES = [('0\\n\\n0\\n', \"[True,'a']\")]"
    report = judge("a.py", "def f(a, k): return 0", "[True, 'a']", more=samples)
    assert (report.verdict, report.counterexample.call) == ("WA", "f([], 0)")


def test_a_reference_is_a_function_too(judge, write):
    reference = write("slow.py", "def f(a, k): return sum(a) * k")
    source = "def f(a, k): return sum(a[:1]) * k"
    report = judge("a.py", source, more="del solve", reference=reference)
    assert report.counterexample.call == "f([0, 1], 1)"


SLIPS = {
    "a.py": "class Solution:\n    def f(self, a: List[int], k):\n        return sum(a) + k\n",
    "a.js": "function f(a, k) {\n  return a.reduce((s, v) => s + v, 0) + k;\n}\n",
    "a.java": "class Solution {\n  public int f(int[] a, int k) {\n"
    "    return Arrays.stream(a).sum() + k;\n  }\n}\n",
    "a.cpp": "#include <numeric>\n#include <vector>\nint f(std::vector<int> &a, int k) {\n"
    "  return std::accumulate(a.begin(), a.end(), 0) + k;\n}\n",
}


@pytest.mark.strength
@pytest.mark.parametrize("name", SLIPS)
def test_a_patch_holds_only_the_users_text(write, name):
    needs(language_of(Path(name)).name)
    write("p.py", TOTAL.format(answer="sum(a) - k", most=9))
    words = ["-p", "p.py", "--cases", 20, "--seed", 1, "--time", 200, "--json"]
    (report,) = reports(oracle("fix", write(name, SLIPS[name]), *words))
    assert report["patches"][0]["source"] == SLIPS[name].replace("+ k", "- k")


@pytest.mark.parametrize(
    ("documented", "body", "answer"),
    [
        (":rtype: None Do not return anything, modify a in place.", "a.sort()", "sorted(a)"),
        (":type a: List[int]\n        :rtype: int", "return sum(a)", "sum(a)"),
    ],
)
def test_a_docstring_gives_the_result_type(judge, write, documented, body, answer):
    source = f'class Solution:\n    def f(self, a, k):\n        """{documented}"""\n        {body}'
    assert judge("a.py", source, answer, **alone(write, "2\n4 3\n0\n")).verdict == "AC"


def test_a_docstring_can_ask_for_lists_of_characters(write):
    problem = write(
        "p.py", "FUNCTION = 'f'\nread = lambda r: r.grid(1, 2, 'ab')\nsolve = lambda rows: rows[0]"
    )
    source = 'def f(rows):\n    """:type rows: List[List[str]]"""\n    row = rows[0].copy()\n'
    solution = write("a.py", source + "    return ''.join(row)")
    assert check(solution, problem=str(problem)).verdict == "AC"
