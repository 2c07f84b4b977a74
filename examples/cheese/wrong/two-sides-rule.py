# This solves the other cheese problem: two sides must touch air, and only hours are printed.
from collections import deque

STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def exposed():
    air = [[False] * m for _ in range(n)]
    air[0][0] = True
    queue = deque([(0, 0)])
    while queue:
        y, x = queue.popleft()
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if 0 <= ny < n and 0 <= nx < m and not board[ny][nx] and not air[ny][nx]:
                air[ny][nx] = True
                queue.append((ny, nx))
    cheese = [(y, x) for y in range(n) for x in range(m) if board[y][x]]
    return [(y, x) for y, x in cheese if sum(air[y + dy][x + dx] for dy, dx in STEPS) >= 2]


hours = 0
while edge := exposed():
    for y, x in edge:
        board[y][x] = 0
    hours += 1
print(hours)
