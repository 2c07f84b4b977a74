"""BOJ 2573, 빙산: find the first year in which an iceberg is in two or more pieces.

A cell is sea (0) or ice of height 1 to 10, and ice joins in four directions. Each year all ice at
once loses 1 for every sea cell on its four sides. Lakes are sea; what lies off the board is not.

The answer is 0 if the ice melts away whole, never melts, is absent, or is split from the start.
"""
