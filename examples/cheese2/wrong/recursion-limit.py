# The air is flooded recursively, under the default limit.
rows, cols = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


def melting():
    air = [[False] * cols for _ in range(rows)]
    contacts = [[0] * cols for _ in range(rows)]

    def flood(r, c):
        air[r][c] = True
        for dr, dc in SIDES:
            y, x = r + dr, c + dc
            if not (0 <= y < rows and 0 <= x < cols):
                continue
            if board[y][x]:
                contacts[y][x] += 1
            elif not air[y][x]:
                flood(y, x)

    flood(0, 0)
    return [(r, c) for r in range(rows) for c in range(cols) if contacts[r][c] >= 2]


hours = 0
while cells := melting():
    hours += 1
    for r, c in cells:
        board[r][c] = 0
print(hours)
