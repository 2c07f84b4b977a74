import ast
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import each_domain, each_problem

from oracle.grid import box, padded
from oracle.problems import layout, spec_named, specs, strategies
from oracle.problems.builtin import Builtin
from oracle.problems.figures import snake
from oracle.problems.placing import figure, in_far_corner
from oracle.problems.spec import REFERENCES

PINNED = [
    pytest.param(spec, name, path, id=f"{spec.name}-{name}-{path.stem}")
    for spec in specs()
    for name in spec.implementations()
    for path in sorted(spec.regressions.glob("*.in"))
]
LAWS = [pytest.param(s, law, id=f"{s.name}-{law.__name__}") for s in specs() for law in s.laws]


@pytest.mark.parametrize(("spec", "implementation", "path"), PINNED)
def test_pinned_case(spec, implementation, path):
    maps = layout.parse(spec.rules, path.read_text())
    assert spec.output(maps, implementation) == path.with_suffix(".out").read_text()


@each_problem
@each_domain
@given(data=st.data())
def test_all_agree_on_generated_inputs(spec, domain, data):
    maps = data.draw(strategies.inputs(spec.rules, domain, 16))
    assert len({spec.output(maps, name) for name in spec.implementations()}) == 1


@pytest.mark.strength
@each_problem
def test_all_agree_on_the_extremes(spec):
    for case in Builtin(spec).extremes():
        assert {spec.output(case.maps, name) for name in spec.implementations()} == {case.expected}


@pytest.mark.parametrize(("spec", "law"), LAWS)
@given(data=st.data())
def test_law_holds(spec, law, data):
    grid = data.draw(strategies.grids(spec.rules, "extended", 10))
    assert law(spec.solver(data.draw(st.sampled_from(spec.implementations()))), grid)


@pytest.mark.parametrize(("spec", "law"), LAWS)
def test_law_can_fail(spec, law):
    def depends_on_position(grid):
        value = sum(i * v for i, v in enumerate(b"".join(grid))) + len(grid)
        return (value, value) if spec.name == "cheese" else value

    assert not law(depends_on_position, padded(figure(box(3, 4) - {(0, 0)})))


@pytest.mark.parametrize(
    ("problem", "grid", "answer"),
    [
        ("islands", figure(box(50, 50)), 1),
        ("iceberg", in_far_corner(figure(snake(65, 298), 10), 300), 0),
        ("iceberg", padded(figure(box(100, 100), 2)), 0),
        ("cheese", in_far_corner(figure(box(1, 1)), 100), (1, 1)),
        ("cheese2", in_far_corner(figure(box(1, 1)), 100), 1),
    ],
    ids=["land", "ice-snake", "ice-block", "air", "air2"],
)
def test_dfs_survives_the_deepest_input_and_restores_the_limit(problem, grid, answer):
    limit = sys.getrecursionlimit()
    assert spec_named(problem).solver("dfs")(grid) == answer
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("path", sorted(REFERENCES.glob("*/[!_]*.py")), ids=lambda p: p.stem)
def test_an_implementation_imports_the_standard_library_alone(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
