from hypothesis import given
from support import each_problem

from oracle.grid import box, padded
from oracle.problems import spec_named, strategies
from oracle.problems.placing import figure


def told(name):
    spec = spec_named(name)
    grids = strategies.grids(spec.rules, "judge", 10)
    return grids.map(
        lambda grid: ([s.caption for s in spec.story(grid).steps], spec.solver()(grid))
    )


@given(told("islands"))
def test_islands_are_counted_as_the_references_count_them(story):
    (caption,), answer = story
    assert caption.startswith(f"{answer} island")


@given(told("iceberg"))
def test_the_iceberg_is_drawn_up_to_the_answer(story):
    captions, year = story
    assert captions[-2] == f"year {year}" if year else captions[-1].endswith("gone")


@given(told("cheese"))
def test_the_last_hour_of_cheese_is_the_answer(story):
    captions, (hours, left) = story
    assert captions[-1].startswith(f"hour {hours}: {left} cell")


@given(told("cheese2"))
def test_cheese2_has_a_step_for_each_hour(story):
    captions, hours = story
    assert len(captions) == hours


def test_the_longest_lived_iceberg_has_485_years():
    story = spec_named("iceberg").story(padded(figure(box(100, 100), 10)))
    assert story.steps[-1].caption == "year 485: gone"


@each_problem
def test_a_board_with_nothing_or_no_room_can_be_drawn(spec):
    assert spec.story((b"\0",)).steps
    assert spec.story((b"\1",)).steps
