"""A. Even Pair, drafted from its statement."""


def read(r):
    n = r.int(2, 3)
    a = r.ints(n, 1, 5, distinct=True)
    # Not read: It is guaranteed that the numbers are pleasant.
    return n, a


# Write solve, or pass an accepted solution as --reference.
# def solve(n, a):
#     ...


def accept(output, expected, *values):
    return output.lower().split() == expected.lower().split()


JUDGE = "codeforces"
TIME_LIMIT = 1
MEMORY_LIMIT = 64

SAMPLES = [
    ("2\n1 3\n", "YES\n"),
]
