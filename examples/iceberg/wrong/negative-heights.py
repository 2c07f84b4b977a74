# Heights are not clamped at 0, and a cell below 0 is neither ice nor sea.
n, m = map(int, input().split())
board = [int(token) for _ in range(n) for token in input().split()]


def pieces(ice):
    unseen = board[:]
    count = 0
    for start in ice:
        if unseen[start] > 0:
            count += 1
            unseen[start] = 0
            queue = [start]
            for cell in queue:
                for near in (cell - m, cell - 1, cell + 1, cell + m):
                    if unseen[near] > 0:
                        unseen[near] = 0
                        queue.append(near)
    return count


def melt(ice):
    coast = []
    for cell in ice:
        sides = board[cell - m], board[cell - 1], board[cell + 1], board[cell + m]
        if 0 in sides:
            coast.append((cell, sides.count(0)))
    for cell, loss in coast:
        board[cell] -= loss
    return bool(coast)


def solve():
    ice = [cell for cell in range(n * m) if board[cell] > 0]
    year = 0
    while melt(ice):
        year += 1
        left = [cell for cell in ice if board[cell] > 0]
        if len(left) < len(ice) and pieces(left) >= 2:
            return year
        ice = left
    return 0


print(solve())
