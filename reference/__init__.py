"""Reference solvers: a package per problem, a module per method.

Every module offers ``solve(grid)``. The grid is a rectangle of at least 1x1 legal cell values, its
rows any sequences of ints (``bytes`` included), and it is left unchanged.

The solvers are checked against each other, so they share no code, not even a table of neighbours:
a shared slip would pass the comparison.

The ``dfs`` modules raise the interpreter's recursion limit while they run. That limit is common to
all threads, so call them from one thread at a time.
"""
