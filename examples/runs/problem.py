def read(r):
    n = r.int(1, 100_000)
    return r.ints(n, -1000, 1000)


def solve(a):
    return max(sum(a[i:j]) for i in range(len(a)) for j in range(i + 1, len(a) + 1))


TIME_LIMIT = 2
