from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def flood(board, seen, start):
    h, w = len(board), len(board[0])
    seen.add(start)
    queue = deque([start])
    while queue:
        y, x = queue.popleft()
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if 0 <= ny < h and 0 <= nx < w and board[ny][nx] and (ny, nx) not in seen:
                seen.add((ny, nx))
                queue.append((ny, nx))


while True:
    w, h = map(int, input().split())
    if w == 0:
        break
    board = [list(map(int, input().split())) for _ in range(h)]
    seen = set()
    count = 0
    for y in range(h):
        for x in range(w):
            if board[y][x] and (y, x) not in seen:
                flood(board, seen, (y, x))
                count += 1
    print(count)
