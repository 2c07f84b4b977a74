"""Automatic program repair: find the small edit that makes a wrong program right.

1. `rules/` lists the edits that would undo a common mistake, such as `<=` for `<`. Each has a
   cost from the table that `costs.py` reads, which is lower the more often people make that
   mistake.
2. `symptoms.py` and `localisation.py` lower the cost of the edits that suit the way the program
   failed, and of those on the lines that failing runs reach.
3. `mutants/` runs the edited programs, thousands of them with one build.
4. `search.py` tries the edits, cheapest first. `ranking.py` orders those that pass every known
   test, and the best one gets a check of its own.

The terms are those of mutation testing and program repair:

    edit        new text for a few nodes of the syntax tree
    mutant      the program with one edit made
    candidate   a mutant that passes every known test
    patch       a candidate that has passed a check of its own
"""
