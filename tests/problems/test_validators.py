"""Inputs from a package's validator alone, whatever it is written in."""

from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest
from packages import PYTHON_3, folder_of
from support import needs

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.inputs.formats import testlib
from oracle.inputs.formats.learned.format import LearnedFormat
from oracle.inputs.formats.testlib.checktestdata import as_cpp
from oracle.inputs.formats.testlib.format import ValidatorFormat

#: Each validator allows n up to 40, n distinct values up to 900, and a word of `a` and `b`.
SAMPLE = "3\n7 5 2\nabba\n"
KODSPORT = """#include "validator.h"
const int inf = 900;
void run() {
    int n = Int(1, Arg("most", 5)); Endl();
    AssertUnique(SpacedInts(n, 1, inf));
    string word = Line();
    assert(word.size() >= 1 && word.size() <= 12);
    for (char letter : word) assert(letter == 'a' || letter == 'b');
}"""
BAPCTOOLS = """#include "validation.h"
int main(int argc, char **argv) {
    InputValidator v(argc, argv);
    int n = v.read_integer("n", 1, 40); v.newline();
    v.read_integers("a", n, 1, 900, Unique);
    v.read_string("word", 1, 12, "ab"); v.newline();
}"""
CHECKTESTDATA = """SET(most = 2^3 * 5)  # a comment
INT(1, most, n) NEWLINE
REPI(i, n, SPACE) INT(1, 1801 / 2, a[i]) END NEWLINE
ASSERT(UNIQUE(a) && !(n < 1))
REGEX("[ab]{1,12}") NEWLINE EOF
"""
PYTHON = (
    PYTHON_3
    + """import re, sys
text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\\d*\\n[1-9]\\d*( [1-9]\\d*)*\\n[ab]{1,12}\\n", text)
n, *values = map(int, text.split()[:-1])
assert n == len(values) == len(set(values)) <= 40 and max(values) <= 900
sys.exit(42)
"""
)


def opened(write, validators, sample=SAMPLE):
    files = {f"input_validators/{name}": text for name, text in validators.items()}
    files |= {"problem.yaml": "", "data/secret/1.in": sample}
    files["data/testdata.yaml"] = "input_validator_flags: most=40"
    return closing(open_problem(str(folder_of(write, files)), Request(jobs=1), timed=False))


def permissive(header):
    """The real libraries are other people's. Ours, made to accept at once, takes their place."""
    folder = Path(testlib.__file__).parent
    files = {f"v/{name}": (folder / name).read_text() for name in ("standin.h", "stream.h", header)}
    files["v/standin.h"] = files["v/standin.h"].replace(
        "void serve() {", "void serve() { _Exit(42);"
    )
    return files


def made(problem, count=60):
    inputs = [*islice(problem.format.varied(1), count), *islice(problem.format.extremes(), 12)]
    return [given.text for given in problem.confirmed(list(filter(None, inputs)))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"v/v.cpp": KODSPORT, **permissive("validator.h")}, ValidatorFormat),
        ({"v/v.cpp": BAPCTOOLS, **permissive("validation.h")}, ValidatorFormat),
        ({"v.ctd": CHECKTESTDATA}, ValidatorFormat),
        ({"v.py": PYTHON}, LearnedFormat),
    ],
    ids=["validator.h", "validation.h", "checktestdata", "python"],
)
def test_inputs_are_legal_and_reach_every_bound(write, files, kind):
    needs("cpp")
    with opened(write, files) as problem:
        assert type(problem.format) is kind
        inputs = [text.split() for text in set(made(problem))]
    assert len(inputs) > 40
    for n, *values, word in inputs:
        assert int(n) == len(values) == len(set(values))
        assert set(word) <= set("ab")
    assert max(int(words[0]) for words in inputs) == 40
    assert max(int(value) for words in inputs for value in words[1:-1]) == 900
    assert max(len(words[-1]) for words in inputs) == 12


def test_every_validator_has_the_last_word(write):
    needs("cpp")
    odd = PYTHON_3 + "import sys\nsys.exit(42 if int(input()) % 2 else 43)"
    with opened(write, {"v.ctd": CHECKTESTDATA, "w.py": odd}) as problem:
        cases = list(filter(None, problem.solved(islice(problem.format.varied(1), 40))))
    assert {int(case.text.split()[0]) % 2 for case in cases} == {1}


def test_a_script_that_reads_letter_by_letter_makes_grids(write):
    needs("cpp")
    script = """INT(1, 9, n) SPACE INT(1, 7, m) NEWLINE SET(land = 0)
REP(n) REP(m) REGEX("[.#]", c) IF(c == "#") SET(land = 1) END END NEWLINE END
ASSERT(land == 1)"""
    with opened(write, {"v.ctd": script}, "1 2\n.#\n") as problem:
        assert isinstance(problem.format, ValidatorFormat)
        assert any(text.startswith("9 7\n") for text in made(problem))


def test_a_script_with_an_unknown_command_is_not_translated():
    assert as_cpp('IF(MATCH("-")) STRING("-") END') is None


def test_a_scripts_strings_stay_strings_in_cpp():
    assert r'word("\042\051\073x", "")' in as_cpp(r'REGEX("\");x")')


def test_a_bound_may_be_an_earlier_value(write):
    validator = (
        PYTHON_3
        + """import sys
(n, m), *edges = [tuple(map(int, line.split())) for line in sys.stdin]
assert 2 <= n <= 60 and 1 <= m == len(edges) <= 25
assert all(1 <= u <= n and 1 <= v <= n and u != v and -7 <= w <= 333 for u, v, w in edges)
sys.exit(42)"""
    )
    with opened(write, {"v.py": validator}, "4 2\n1 2 5\n3 2 6\n") as problem:
        inputs = [[list(map(int, line.split())) for line in t.splitlines()] for t in made(problem)]
    assert [60, 25] in [lines[0] for lines in inputs]
    edges = [edge for lines in inputs for edge in lines[1:]]
    assert max(max(u, v) for u, v, _ in edges) > 25
    assert len(inputs) > 60  # Few would be legal if the vertices had a bound of their own.
    assert (min(w for *_, w in edges), max(w for *_, w in edges)) == (-7, 333)


def test_where_a_validator_sets_no_bound_the_tests_range_is_kept(write):
    lax = PYTHON_3 + "import sys\nsys.exit(42)"
    with opened(write, {"v.py": lax}, "5\n") as problem:
        assert set(made(problem)) == {"5\n"}
