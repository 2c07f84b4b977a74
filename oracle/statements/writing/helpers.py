"""The source of the functions that a draft may call, and the modules that it may import.

A draft includes only those that it uses. A function comes after those that call it.
"""

MODULES = ("collections", "graphlib", "itertools", "math", "string")

HELPERS = {
    "is_prime": '''def is_prime(n):
    """The Miller-Rabin test, which these bases make exact below 3 * 10**23."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << k, n) == n - 1 for k in range(twos))
        for base in bases
    )''',
    "are_distinct": """def are_distinct(values):
    return len(set(values)) == len(values)""",
    "covers": """def covers(values, wanted):
    return all(one in values for one in wanted)""",
    "most_repeats": """def most_repeats(values):
    return max(collections.Counter(values).values(), default=0)""",
    "is_balanced": """def is_balanced(text):
    depths = list(itertools.accumulate(1 if letter == "(" else -1 for letter in text))
    return min(depths) >= 0 and depths[-1] == 0""",
    "is_connected": """def is_connected(n, edges):
    return count_merges(edges) == n - 1""",
    "is_forest": """def is_forest(edges):
    return count_merges(edges) == len(edges)""",
    "count_merges": '''def count_merges(edges):
    """Count the edges that join two pieces which the edges before them left apart."""
    leader, merges = {}, 0
    for ends in edges:
        roots = []
        for vertex in ends:
            while leader.setdefault(vertex, vertex) != vertex:
                leader[vertex] = leader[leader[vertex]]
                vertex = leader[vertex]
            roots.append(vertex)
        leader[roots[0]] = roots[1]
        merges += roots[0] != roots[1]
    return merges''',
    "is_acyclic": """def is_acyclic(edges):
    order = graphlib.TopologicalSorter()
    for u, v in edges:
        order.add(v, u)
    try:
        order.prepare()
    except graphlib.CycleError:
        return False
    return True""",
}
