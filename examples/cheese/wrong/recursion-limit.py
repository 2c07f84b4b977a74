# The recursive flood outgrows the default recursion limit of 1,000.
STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def flood(y, x, seen, edge):
    seen[y][x] = True
    if board[y][x]:
        edge.append((y, x))
        return
    for dy, dx in STEPS:
        ny, nx = y + dy, x + dx
        if 0 <= ny < n and 0 <= nx < m and not seen[ny][nx]:
            flood(ny, nx, seen, edge)


def exposed():
    edge = []
    flood(0, 0, [[False] * m for _ in range(n)], edge)
    return edge


hours = last = 0
while edge := exposed():
    for y, x in edge:
        board[y][x] = 0
    hours += 1
    last = len(edge)
print(hours)
print(last)
