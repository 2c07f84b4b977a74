"""A long search, spread by pytest-xdist over cores and machines.

Every worker runs the suite once, on inputs of its own. Orders go out in `workerinput`, which also
holds a channel of the worker's xdist gateway: news comes back on that, and word to stop goes out.
"""
