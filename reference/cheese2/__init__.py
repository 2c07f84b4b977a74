"""BOJ 2638, 치즈: find how many hours cheese takes to melt when it needs air on two sides.

A cell is empty (0) or cheese (1). Each hour all cheese with outside air on at least two of its four
sides melts at once. Air comes from off the board and moves in four directions, so a closed hole is
not air. With no cheese the answer is 0.
"""
