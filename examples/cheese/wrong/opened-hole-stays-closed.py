# Air is flooded only once: melted cells join it, but the holes that they open do not.
from collections import deque

STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]

air = {(0, 0)}
queue = deque(air)
while queue:
    y, x = queue.popleft()
    for dy, dx in STEPS:
        ny, nx = y + dy, x + dx
        if 0 <= ny < n and 0 <= nx < m and not board[ny][nx] and (ny, nx) not in air:
            air.add((ny, nx))
            queue.append((ny, nx))

cheese = {(y, x) for y in range(n) for x in range(m) if board[y][x]}
hours = last = 0
while edge := {(y, x) for y, x in cheese if any((y + dy, x + dx) in air for dy, dx in STEPS)}:
    cheese -= edge
    air |= edge
    hours += 1
    last = len(edge)
print(hours)
print(last)
