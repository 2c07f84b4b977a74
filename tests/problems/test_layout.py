import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import each_problem, sample

from oracle.errors import InputError
from oracle.grid import box, padded, written
from oracle.problems import layout, spec_named, strategies
from oracle.problems.placing import figure
from oracle.problems.rules import violation
from oracle.text import decode

SAVED_AS = {
    "Windows line endings": lambda text: text.replace("\n", "\r\n").encode(),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: text.encode("utf-16-be"),
    "tabs or unusual spaces": lambda text: text.replace(" ", "\t").encode(),
    "tabs or unusual spaces, no-break": lambda text: text.replace(" ", "\xa0").encode(),
    "tabs or unusual spaces, Latin-1": lambda text: text.replace(" ", "\xa0").encode("latin-1"),
    "tabs or unusual spaces, zero-width": lambda text: text.replace("\n", "\u200b\n").encode(),
    "extra spaces": lambda text: text.replace("\n", " \n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@each_problem
@pytest.mark.parametrize("how", SAVED_AS)
def test_any_way_of_saving_reads_as_the_clean_file(spec, how):
    clean = sample(spec.name).read_text()
    data = SAVED_AS[how](clean)
    maps = layout.parse(spec.rules, decode(data))
    assert layout.render(spec.rules, maps) == clean
    assert layout.differences(spec.rules, data, maps) == [how.partition(",")[0]]


def test_the_closing_zeros_may_be_missing():
    rules = spec_named("islands").rules
    maps = layout.parse(rules, "2 1\n1 0\n")
    assert layout.render(rules, maps) == "2 1\n1 0\n0 0\n"
    assert layout.differences(rules, b"2 1\n1 0\n", maps) == ["no closing `0 0`"]


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        ("cheese", "", "the input is empty"),
        ("cheese", "2 2\n0 0\n0\n", "line 3: expected a row of 2 values, and found 1"),
        (
            "cheese",
            "3 2\n0 0 0\n0 0 0\n",
            "line 2: expected a row of 2 values, and found 3 (are the",
        ),
        ("islands", "1 2\n0 0\n0 0\n", "swapped? width comes first"),
        ("cheese", "1 3\n010\n", "put spaces between them"),
        ("cheese", "예제\n1 1\n0\n", "line 1: '예제' is not a whole number"),
        ("cheese", "1 2\n0 x\n", "line 2: 'x' is not a whole number"),
        ("cheese", "1 1\n\u0661\n", "is not a whole number"),
        ("cheese", "1 1\n0\n\n0\n", "line 4: the input should have ended after 1 row"),
        ("islands", "1 1\n0\n0 0\n1 1\n", "line 4: the input should have ended after the closing"),
        (
            "islands",
            "2 1\n0 0\n1 0\n0 0\n",
            "line 3: the width and height must be at least 1 (does",
        ),
        ("cheese", "3 1\n0\n", "line 1 announces 3 rows, and only 1 follow"),
        ("iceberg", "1 2\n0 11\n", "line 2, column 2: values must be 0 to 10, and this is 11"),
        ("iceberg", "1 1\n-1\n", "values must be 0 to 10, and this is -1"),
        ("iceberg", "0 0\n", "must be at least 1"),
        ("iceberg", "2001 2000\n", "over the limit of 4,000,000 cells"),
        ("iceberg", f"{'9' * 5000} 1\n", "over the limit"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named_with_its_line(problem, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        layout.parse(spec_named(problem).rules, text)


NEARLY_INPUTS = st.lists(st.sampled_from([*"0012  \n\n\r-", "10", "\xa0", "0 0\n"])).map("".join)


@each_problem
@given(data=st.binary() | NEARLY_INPUTS.map(str.encode))
def test_any_bytes_give_a_result_or_a_clean_error(spec, data):
    try:
        maps = layout.parse(spec.rules, decode(data))
    except InputError as error:
        said = str(error)
    else:
        assert layout.parse(spec.rules, layout.render(spec.rules, maps)) == maps
        return
    assert re.match(r"line \d+|the input is empty", said)


@each_problem
@given(data=st.data())
def test_what_is_written_reads_back(spec, data):
    maps = data.draw(strategies.inputs(spec.rules, "extended", 9))
    assert layout.parse(spec.rules, layout.render(spec.rules, maps)) == maps


@pytest.mark.parametrize(
    ("problem", "grid", "rule"),
    [
        ("iceberg", written("0 0 / 0 0"), "sides must be 3 to 300, and this is 2x2"),
        ("iceberg", written("0 0 0 / 0 1 7 / 0 0 0"), "row 2, column 3 is 7"),
        ("iceberg", padded(written("0")), "there must be some ice"),
        ("iceberg", padded(written("1 0 / 0 1")), "row 3, column 3 begins a second"),
        ("iceberg", padded(figure(box(100, 100) | {(100, 0)})), "and 10,001 are"),
        ("cheese", padded(written("1 0 1")), "joined in 8 directions"),
        ("islands", figure(box(51, 1)), "map 1: sides must be 1 to 50"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_broken_rule_is_named_with_its_cell(problem, grid, rule):
    rules = spec_named(problem).rules
    assert rule in violation(rules, "judge", (grid,))
    assert violation(rules, "extended", (grid,)) is None
