"""Empty lines are part of a format."""

import pytest
from statements.tasks import statement
from support import check, run_cli

from oracle.inputs.formats.described import ReadFormat


def cases(r):
    return [r.ints(r.int(1, 3), 1, 9) for _ in range(r.int(1, 3))]


def grids(r):
    return [r.grid(2, 2, ".#") for _ in range(r.int(1, 3))]


@pytest.mark.parametrize(
    ("read", "sample", "plain", "spaced"),
    [
        (cases, "2//1/5//1/6", "3/1/1/1/2/1/3", "3//1/1//1/2//1/3"),
        (cases, "2/1/5//1/6", "3/1/1/1/2/1/3", "3/1/1//1/2//1/3"),
        (cases, "1//1/5", "2/1/1/1/2", "2//1/1//1/2"),
        (cases, "/2/1/5/1/6//", "2//1/1//1/2", "2/1/1/1/2"),
        (grids, "2/../..//##/##", "3/../../.#/../#./..", "3/../..//.#/..//#./.."),
    ],
)
def test_inputs_have_empty_lines_where_the_samples_do(read, sample, plain, spaced):
    sample, plain, spaced = (text.replace("/", "\n") + "\n" for text in (sample, plain, spaced))
    format = ReadFormat(read, [sample])
    assert format.parse(plain).text == format.parse(spaced).text == spaced
    assert not format.has_irregular_spacing


def test_a_sample_with_no_pattern_is_kept_as_it_is():
    sample = "3\n1\n5\n\n1\n6\n1\n7\n"
    format = ReadFormat(cases, [sample])
    assert (format.has_irregular_spacing, format.parse(sample).text) == (True, sample)


def test_read_can_state_an_empty_line():
    def read(r):
        first = r.int(1, 9)
        r.empty_line()
        return first, r.int(1, 9)

    format = ReadFormat(read, ["1\n\n2\n"])
    assert format.parse("3\n4\n").text == format.parse("3\n\n4\n").text == "3\n\n4\n"


READS_EMPTY_LINE = "a = int(input())\nassert input() == ''\nprint(a + int(input()))\n"
FILE = """def read(r):
    return r.int(1, 9), r.int(1, 9)
SAMPLES = [("1\\n\\n2\\n", "3\\n")]
"""


@pytest.mark.parametrize("name", ["task.md", "task.py"])
def test_a_program_that_reads_an_empty_line_passes(write, name):
    drawn = statement([r"$1 \le A, B \le 9$"], "A / B", "1 /  / 2").replace("\n0\n", "\n3\n")
    write(name, FILE if name.endswith("py") else drawn)
    reference = write("right.py", "print(sum(map(int, open(0).read().split())))")
    report = check(write("sol.py", READS_EMPTY_LINE), problem=name, reference=reference)
    assert (report.verdict, report.cases) == ("AC", 81)


def test_saved_tests_keep_their_empty_lines(write):
    write("test/1.in", "1\n\n2\n")
    write("test/1.out", "3\n")
    ran = run_cli("check", write("sol.py", READS_EMPTY_LINE), "--samples", "--cases", 5)
    assert ran.stdout.startswith("UNCHECKED")
