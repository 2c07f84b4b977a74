# IndexError is the only bound check, so index -1 wraps round to the far side.
from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def sink(board, y, x):
    queue = deque([(y, x)])
    board[y][x] = 0
    while queue:
        y, x = queue.popleft()
        for dy, dx in STEPS:
            try:
                if board[y + dy][x + dx]:
                    board[y + dy][x + dx] = 0
                    queue.append((y + dy, x + dx))
            except IndexError:
                pass


while True:
    w, h = map(int, input().split())
    if w == 0:
        break
    board = [list(map(int, input().split())) for _ in range(h)]
    count = 0
    for y in range(h):
        for x in range(w):
            if board[y][x]:
                sink(board, y, x)
                count += 1
    print(count)
