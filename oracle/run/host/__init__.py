"""The small process that starts, watches and clears up after each run of one program.

For Python solutions it runs under the solution's own interpreter, so this package uses only
the standard library of Python 3.8, imports little, and never imports `oracle`.
"""
