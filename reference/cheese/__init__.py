"""BOJ 2636, 치즈: find how many hours cheese takes to melt, and how much melts in the last one.

A cell is empty (0) or cheese (1). Each hour all cheese with outside air on one of its four sides
melts at once. Air comes from off the board and moves in four directions, so a closed hole is not
air. With no cheese the answer is ``(0, 0)``.
"""
