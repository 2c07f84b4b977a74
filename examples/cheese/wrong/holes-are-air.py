# Every empty cell is taken for air, closed holes included.
STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]


def exposed():
    cheese = [(y, x) for y in range(n) for x in range(m) if board[y][x]]
    return [(y, x) for y, x in cheese if any(board[y + dy][x + dx] == 0 for dy, dx in STEPS)]


hours = last = 0
while edge := exposed():
    for y, x in edge:
        board[y][x] = 0
    hours += 1
    last = len(edge)
print(hours)
print(last)
