"""A small problem whose solutions are functions."""

TOTAL = """
FUNCTION = "f"
def read(r):
    return r.ints(r.int(0, 4), -{most}, {most}), r.int(0, 2)
def solve(a, k):
    return {answer}
"""


def alone(write, text="2\n3 4\n2\n"):
    return {"input": write("one.in", text)}
