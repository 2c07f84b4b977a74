"""The greatest sum of a run of neighbours in a list."""


def read(r):
    n = r.int(1, 200_000)
    return r.ints(n, -(10**9), 10**9)


SAMPLES = [("3\n1 -2 3\n", "3\n")]
TIME_LIMIT = 2
MEMORY_LIMIT = 256
