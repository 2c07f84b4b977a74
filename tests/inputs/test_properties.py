"""What must hold of every format, on inputs that Hypothesis chooses through the generator."""

from itertools import islice

from formats import each_format
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.inputs.formats import strategies
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.shrink.shrinker import LAST_RESORTS, PASSES, shrink

seeds = st.integers(0, 2**32)
briefly = settings(max_examples=settings().max_examples // 5)


def roomy(format, seed):
    """Return the largest of a few inputs, which surely can be made smaller."""
    return max(islice(filter(None, format.varied(seed)), 8))


def assert_reads_back(format, made):
    again = format.parse(made.text)
    assert (again.text, again.arguments, again.sizes) == (made.text, made.arguments, made.sizes)


@each_format
@briefly
@given(st.data())
def test_what_hypothesis_draws_is_legal_and_survives_writing_and_parsing(format, data):
    assert_reads_back(format, data.draw(strategies.inputs(format, max_size=6)))


@each_format
@briefly
@given(seeds)
def test_what_is_drawn_or_mutated_at_random_is_legal(format, seed):
    choices = RandomChoices(seed)
    made = next(filter(None, format.varied(seed)))
    for _ in range(5):
        assert_reads_back(format, made)
        made = format.mutate(choices, made) or made


@each_format
@briefly
@given(seeds)
def test_every_variation_is_legal(format, seed):
    variations = format.variations(RandomChoices(seed), roomy(format, seed))
    for varied in filter(None, islice(variations, 5)):
        again = format.parse(varied.text)
        assert (again.text, again.arguments) == (varied.text, varied.arguments)


@each_format
@settings(max_examples=settings().max_examples // 25)
@given(seeds)
def test_every_draft_of_every_shrink_pass_is_legal_or_refused(format, seed):
    start = roomy(format, seed)
    drafts = [draft for each in (*PASSES, *LAST_RESORTS) for draft in islice(each(start), 5)]
    legal = list(filter(None, (format.rebuild(draft, start) for draft in drafts)))
    assert legal
    for rebuilt in legal:
        assert_reads_back(format, rebuilt)


@each_format
@settings(max_examples=settings().max_examples // 25)
@given(seeds)
def test_shrinking_only_ever_makes_an_input_smaller(format, seed):
    rng, start = RandomChoices(seed), roomy(format, seed)
    best = start

    def first_failing(candidates):
        return next((one for one in candidates if best is start or rng.chance(0.3)), None)

    for smaller in islice(shrink(format, best, first_failing, bool), 10):
        assert smaller < best
        assert smaller.measure.size <= best.measure.size
        best = smaller
    assert best < start
