"""Melt the coast until nothing is left, then put the ice back a year at a time."""

import sys

n, m, *board = map(int, sys.stdin.buffer.read().split())


def around(cell):
    return cell - m, cell - 1, cell + 1, cell + m


def root(cell):
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


history = []
coast = {cell for cell in range(n * m) if board[cell]}
while coast:
    losses = {cell: sum(board[near] == 0 for near in around(cell)) for cell in coast}
    for cell, loss in losses.items():
        board[cell] = max(0, board[cell] - loss)
    gone = [cell for cell in coast if not board[cell]]
    history.append(gone)
    coast = {cell for cell in coast if losses[cell] and board[cell]}
    coast.update(near for cell in gone for near in around(cell) if board[near])

parent = {}
answer = pieces = 0
for year in reversed(range(len(history))):
    for cell in history[year]:
        parent[cell] = cell
        pieces += 1
        for near in around(cell):
            if near in parent and root(near) != root(cell):
                parent[root(cell)] = root(near)
                pieces -= 1
    if pieces > 1:
        answer = year
print(answer)
