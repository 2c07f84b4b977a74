"""A statement's sections, and its samples."""

from oracle.statements.sections import statement_of


def test_a_picture_that_is_labelled_as_an_output_does_not_shift_the_samples():
    fences = [("input1", "1"), ("output1", "2"), ("output1", "#.#"), ("input2", "3")]
    text = "".join(f"```{label}\n{body}\n```\n\n" for label, body in [*fences, ("output2", "4")])
    samples = statement_of(text).samples
    assert [(one.input, one.output) for one in samples] == [("1\n", "2\n"), ("3\n", "4\n")]
