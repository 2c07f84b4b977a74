from collections import Counter
from itertools import islice, permutations, product, takewhile

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from support import each_domain, each_problem

from oracle.grid import AROUND, area, enclosed, filled, near, pieces, shape, written
from oracle.problems import spec_named, strategies
from oracle.problems.builtin import Builtin
from oracle.problems.rules import violation


def problem(name, domain="judge"):
    return Builtin(spec_named(name), domain)


@each_problem
@each_domain
@given(data=st.data(), max_side=st.sampled_from([6, 20, 300]))
def test_strategies_make_legal_inputs(spec, domain, data, max_side):
    maps = data.draw(strategies.inputs(spec.rules, domain, max_side))
    assert violation(spec.rules, domain, maps) is None


@each_problem
def test_every_source_of_inputs_is_legal(spec):
    source = Builtin(spec)
    streams = (source.tiny(), source.varied(1), source.generated(1), source.large(1))
    for case in (*(case for s in streams for case in islice(s, 700)), *source.extremes()):
        assert violation(spec.rules, "judge", case.maps) is None, case.name
        assert len(case.maps) <= 50
        assert sum(shape(grid) == (50, 50) for grid in case.maps) <= 20


def surrounds(outer, inner):
    axes = zip(zip(*outer, strict=True), zip(*inner, strict=True), strict=True)
    return all(min(around) < min(within) and max(within) < max(around) for around, within in axes)


def features(source, case):
    found = source.traits(case)
    for grid in case.maps:
        cells, (rows, cols) = filled(grid), shape(grid)
        holes = enclosed(cells.keys(), rows, cols)
        sides = [sum(side in cells for side in near(cell)) for cell in cells]
        mean = sum(cells.values()) / max(1, len(cells))
        seen = {
            "blob": len(cells) > 8 and sides.count(4) > len(cells) / 8,
            "snake": len(cells) > 12 and sides.count(2) > 0.7 * len(cells),
            "neck": any(
                n == 2 and len(pieces(cells.keys() - {cell})) > len(pieces(cells))
                for cell, n in islice(zip(cells, sides, strict=True), 12)
            ),
            "diagonal contact": len(pieces(cells)) > len(pieces(cells, AROUND)),
            "several holes": len(pieces(holes)) > 1,
            "nested holes": any(surrounds(*pair) for pair in permutations(pieces(holes), 2)),
            "thin": max(rows, cols) >= 2 * min(rows, cols),
            "mid-size": min(rows, cols) > 12,
            "low": 0 < mean < 3,
            "high": mean > 8,
            "changing size": len(set(map(shape, case.maps))) > 1,
        }
        found |= {name for name, is_seen in seen.items() if is_seen}
    return found


STRUCTURE = {"blob": 8, "snake": 3, "neck": 8, "thin": 3, "when rows and columns differ": 50}
HOLES = {"with a hole": 15, "several holes": 3, "nested holes": 1, "diagonal contact": 8}
PERCENTAGES = {
    "islands": {"changing size": 30, "with a lake": 15, "with several islands on a map": 30}
    | {"diagonal contact": 15},
    "iceberg": {"when it melts away without splitting": 15, "when it splits in the first year": 5}
    | {"when it splits after year 10": 1, "when it splits in three or more": 5, "with a lake": 10}
    | {"low": 8, "high": 8},
    "cheese": HOLES
    | {"when it lasts over two hours": 8, "when it all melts in the first hour": 10},
    "cheese2": HOLES | {"when it lasts over two hours": 30},
}


@pytest.mark.parametrize("name", PERCENTAGES)
def test_each_feature_turns_up_often(name):
    source = problem(name)
    seen = Counter(f for case in islice(source.generated(1), 1500) for f in features(source, case))
    wanted = STRUCTURE | PERCENTAGES[name] | {"mid-size": 2}
    assert {f: seen[f] / 15 for f, least in wanted.items() if seen[f] / 15 < least} == {}


@each_problem
def test_the_extended_domain_goes_beyond_the_judges(spec):
    cases = list(islice(Builtin(spec, "extended").varied(1), 200))
    illegal = sum(bool(violation(spec.rules, "judge", case.maps)) for case in cases)
    assert illegal > 50 or spec.rules.many_maps


def test_a_seed_fixes_the_stream():
    first, again, other = (list(islice(problem("cheese").generated(s), 200)) for s in (5, 5, 6))
    assert first == again != other


def test_hypothesis_shrinks_a_grid_to_the_least():
    grids = strategies.grids(spec_named("iceberg").rules, "judge", 12)
    least = find(grids, lambda grid: True, settings=settings(derandomize=True))
    assert least == written("0 0 0 / 0 1 0 / 0 0 0")


@pytest.mark.parametrize(("name", "below"), [("cheese", 17), ("islands", 2), ("iceberg", 10)])
def test_tiny_lists_exactly_the_legal_grids(name, below):
    source = problem(name)
    listed = [case.maps for case in takewhile(lambda case: case.size < below, source.tiny())]
    values = (0, 1) if name != "iceberg" else (0, 1, 10)
    by_brute_force = {
        (tuple(bytes(cells[r * cols : (r + 1) * cols]) for r in range(rows)),)
        for rows, cols in product(range(1, below), repeat=2)
        if rows * cols < below and min(rows, cols) >= source.spec.rules.least_side
        for cells in product(values, repeat=rows * cols)
    }
    assert len(set(listed)) == len(listed)
    assert set(filter(source.allows, by_brute_force)) == set(listed) & by_brute_force


@pytest.mark.parametrize(
    ("name", "size", "count"), [("islands", 5, 358), ("iceberg", 15, 250), ("iceberg", 16, 2710)]
)
def test_the_number_of_smaller_inputs(name, size, count):
    assert problem(name).reach(count - 1) < problem(name).reach(count) == size


def test_extremes_reach_the_bounds():
    iceberg = {case.name: case for case in problem("iceberg").extremes()}
    assert len(filled(iceberg["most-ice"].maps[0])) == 10_000
    assert iceberg["late-split-far-corner"].expected == "469\n"
    assert iceberg["late-split-far-corner"].maps[0][298][298]
    assert sum(case.expected != "0\n" for case in iceberg.values()) > 0.8 * len(iceberg)
    assert "49\n4\n" in {case.expected for case in problem("cheese").extremes()}
    assert "625\n" in {case.expected for case in problem("islands").extremes()}
    assert max(area(case.maps) for case in problem("islands").extremes()) == 20 * 50 * 50
