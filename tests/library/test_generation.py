from collections import Counter
from itertools import islice, permutations, takewhile

import pytest
from hypothesis import find, settings
from support import each_problem_and_domain, problem_named

from oracle import grids
from oracle.errors import Illegal
from oracle.inputs.generate.grids.geometry import (
    AROUND,
    enclosed,
    filled,
    neighbours,
    pieces,
    shape,
)
from oracle.library import find_entry
from oracle.library.loading import built_in
from oracle.search.exploration import generated
from oracle.search.streams import Streams


def maps_of(given):
    return [grid.slot.lines(grid.values) for grid in given.grids]


def cases_of(name, seed, count):
    """Start from a new problem, since the answers seen so far steer what is generated."""
    return list(islice(filter(None, generated(Streams(built_in(find_entry(name))), seed)), count))


@each_problem_and_domain
def test_every_source_gives_inputs_that_read_back(name, domain):
    format = problem_named(name, domain).format
    for stream, count in (format.tiny(), 40), (format.varied(1), 40), (format.large(1), 2):
        found = list(islice(filter(None, stream), count))
        assert len(found) == count
        assert [format.parse(one.text).text for one in found] == [one.text for one in found]


def surrounds(outer, inner):
    axes = zip(zip(*outer, strict=True), zip(*inner, strict=True), strict=True)
    return all(min(around) < min(within) and max(within) < max(around) for around, within in axes)


def features(source, case):
    found = source.known_bugs.traits(case.input)
    for grid in maps_of(case.input):
        cells, (rows, cols) = filled(grid), shape(grid)
        holes = enclosed(cells.keys(), rows, cols)
        sides = [sum(side in cells for side in neighbours(cell)) for cell in cells]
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
            "changing size": len(set(map(shape, maps_of(case.input)))) > 1,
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


@pytest.mark.slow
@pytest.mark.parametrize("name", PERCENTAGES)
def test_each_feature_turns_up_often(name):
    source = problem_named(name)
    seen = Counter(f for case in cases_of(name, 1, 1500) for f in features(source, case))
    wanted = STRUCTURE | PERCENTAGES[name] | {"mid-size": 2}
    assert {f: seen[f] / 15 for f, least in wanted.items() if seen[f] / 15 < least} == {}


@pytest.mark.parametrize("name", ["iceberg", "cheese", "cheese2"])
def test_the_extended_domain_goes_beyond_the_judges(name):
    illegal = 0
    for given in islice(problem_named(name, "extended").format.varied(1), 200):
        try:
            problem_named(name).format.parse(given.text)
        except Illegal:
            illegal += 1
    assert 50 < illegal < 150


def test_a_seed_fixes_the_stream():
    first, again, other = ([c.text for c in cases_of("cheese", s, 500)] for s in (5, 5, 6))
    assert first == again != other


def test_hypothesis_shrinks_a_grid_to_the_least():
    def least(name, fails):
        return find(grids(name), fails, settings=settings(derandomize=True))

    assert least("iceberg", bool) == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    ("name", "size", "count"), [("islands", 5, 358), ("iceberg", 15, 250), ("iceberg", 16, 2710)]
)
def test_the_number_of_smaller_inputs(name, size, count):
    tiny = problem_named(name).format.tiny()
    smaller = takewhile(lambda given: given.measure.size < size, filter(None, tiny))
    assert (len({given.text for given in smaller}), tiny.exact) == (count, True)


def test_extremes_reach_the_bounds():
    def hardest(name):
        problem = problem_named(name)
        return {case.input.name: case for case in problem.solved(problem.inputs.hardest())}

    iceberg, islands = hardest("iceberg"), hardest("islands").values()
    assert len(filled(*iceberg["most-ice"].input.arguments)) == 10_000
    assert iceberg["late-split-far-corner"].expected == "469\n"
    assert iceberg["late-split-far-corner"].input.arguments[0][298][298]
    assert sum(case.expected != "0\n" for case in iceberg.values()) > 0.8 * len(iceberg)
    assert "49\n4\n" in {case.expected for case in hardest("cheese").values()}
    assert "625\n" in {case.expected for case in islands}
    assert max(case.size for case in islands) == 20 * 50 * 50


def test_no_input_of_ours_has_more_maps_than_is_fair():
    found = list(filter(None, problem_named("islands").format.extremes()))
    assert max(len(given.grids) for given in found) == 50
    assert max(given.measure.size for given in found) <= 20 * 50 * 50
