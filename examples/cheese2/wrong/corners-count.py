# Air at a corner counts as a contact.
rows, cols = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


def melting():
    air = [[False] * cols for _ in range(rows)]
    contacts = [[0] * cols for _ in range(rows)]
    air[0][0] = True
    queue = [(0, 0)]
    for r, c in queue:
        for dr, dc in (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1)):
            y, x = r + dr, c + dc
            if not (0 <= y < rows and 0 <= x < cols):
                continue
            if board[y][x]:
                contacts[y][x] += 1
            elif not air[y][x] and (dr, dc) in SIDES:
                air[y][x] = True
                queue.append((y, x))
    return [(r, c) for r in range(rows) for c in range(cols) if contacts[r][c] >= 2]


hours = 0
while cells := melting():
    hours += 1
    for r, c in cells:
        board[r][c] = 0
print(hours)
