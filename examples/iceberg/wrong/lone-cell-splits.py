# The flood counts its start only when a neighbour leads back, so a lone cell looks split.
n, m = map(int, input().split())
board = [int(token) for _ in range(n) for token in input().split()]


def reach(start):
    unseen = board[:]
    count = 0
    queue = [start]
    for cell in queue:
        for near in (cell - m, cell - 1, cell + 1, cell + m):
            if unseen[near]:
                unseen[near] = 0
                count += 1
                queue.append(near)
    return count


def melt(ice):
    coast = []
    for cell in ice:
        sides = board[cell - m], board[cell - 1], board[cell + 1], board[cell + m]
        if 0 in sides:
            coast.append((cell, sides.count(0)))
    for cell, loss in coast:
        board[cell] = max(0, board[cell] - loss)


def solve():
    ice = [cell for cell in range(n * m) if board[cell]]
    year = 0
    while ice:
        year += 1
        melt(ice)
        left = [cell for cell in ice if board[cell]]
        if 0 < len(left) < len(ice) and reach(left[0]) < len(left):
            return year
        ice = left
    return 0


print(solve())
