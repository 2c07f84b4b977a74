import ast
import sys
from importlib import import_module
from itertools import islice
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import each_problem, each_problem_and_domain, problem_named

from oracle.inputs.formats import strategies
from oracle.inputs.generate.grids.figures import snake
from oracle.inputs.generate.grids.geometry import box, padded
from oracle.library import REFERENCES, entries
from oracle.library.loading import domains_of
from oracle.library.placing import in_far_corner, tight_grid
from oracle.problems.outputs import as_output
from oracle.search.streams import Streams

WIDEST = {entry: problem_named(entry.name, domains_of(entry)[-1]) for entry in entries()}
LAWS = [
    pytest.param(problem, law, id=f"{problem.name}-{law.__name__}")
    for problem in WIDEST.values()
    for law in problem.known_bugs.laws
]


def outputs(problem, given):
    return {as_output(solver.function(*given.arguments)) for solver in problem.references.solvers}


@each_problem
def test_every_reference_is_on_the_panel_and_gives_the_pinned_answers(entry):
    problem = WIDEST[entry]
    modules = {path.stem for path in (REFERENCES / entry.name).glob("[!_]*.py")}
    assert {solver.name for solver in problem.references.solvers} == modules
    assert len(modules) >= 3
    for path in entry.regressions.glob("*.in"):
        given = problem.format.parse(path.read_text())
        assert outputs(problem, given) == {path.with_suffix(".out").read_text()}, path.name


@pytest.mark.slow
@each_problem_and_domain
@given(data=st.data())
def test_all_agree_on_generated_inputs(name, domain, data):
    problem = problem_named(name, domain)
    assert len(outputs(problem, data.draw(strategies.inputs(problem.format, 12)))) == 1


@pytest.mark.strength
@each_problem
def test_all_agree_on_the_extremes(entry, request):
    problem, long_run = problem_named(entry.name), request.config.getoption("seeds") > 1
    for case in filter(
        None, islice(filter(None, Streams(problem).extremes()), 0, None, 1 if long_run else 7)
    ):
        assert outputs(problem, case.input) == {case.expected}


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "law"), LAWS)
@given(data=st.data())
@settings(max_examples=settings().max_examples // 3)
def test_law_holds(problem, law, data):
    given = data.draw(strategies.inputs(problem.format, 8))
    assert law(data.draw(st.sampled_from(problem.references.solvers)).function, *given.arguments)


@pytest.mark.parametrize(("problem", "law"), LAWS)
def test_law_can_fail(problem, law):
    def unsound(*arguments):
        """Of the right type, and otherwise by chance."""
        right, wrong = (
            problem.references.solvers[0].function(*arguments),
            crc32(repr(arguments).encode()),
        )
        return wrong if isinstance(right, int) else type(right)([wrong] * len(right))

    cases = filter(None, islice(Streams(problem).varied(1), 40))
    assert not all(law(unsound, *case.input.arguments) for case in cases)


@pytest.mark.parametrize(
    ("problem", "grid", "answer"),
    [
        ("islands", tight_grid(box(50, 50)), 1),
        ("iceberg", in_far_corner(tight_grid(snake(65, 298), 10), 300), 0),
        ("iceberg", padded(tight_grid(box(100, 100), 2)), 0),
        ("cheese", in_far_corner(tight_grid(box(1, 1)), 100), (1, 1)),
        ("cheese2", in_far_corner(tight_grid(box(1, 1)), 100), 1),
    ],
    ids=["land", "ice-snake", "ice-block", "air", "air2"],
)
def test_dfs_survives_the_deepest_input_and_restores_the_limit(problem, grid, answer):
    limit = sys.getrecursionlimit()
    assert import_module(f"reference.{problem}.dfs").solve(grid) == answer
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("path", sorted(REFERENCES.glob("*/[!_]*.py")), ids=lambda p: p.stem)
def test_an_implementation_imports_the_standard_library_alone(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
