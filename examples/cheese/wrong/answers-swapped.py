# The two answers are printed in the wrong order.
from collections import deque

STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def exposed():
    seen = [[False] * m for _ in range(n)]
    seen[0][0] = True
    queue = deque([(0, 0)])
    edge = []
    while queue:
        y, x = queue.popleft()
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if 0 <= ny < n and 0 <= nx < m and not seen[ny][nx]:
                seen[ny][nx] = True
                if board[ny][nx]:
                    edge.append((ny, nx))
                else:
                    queue.append((ny, nx))
    return edge


hours = last = 0
while edge := exposed():
    for y, x in edge:
        board[y][x] = 0
    hours += 1
    last = len(edge)
print(last)
print(hours)
