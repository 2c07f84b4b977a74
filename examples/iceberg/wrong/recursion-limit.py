# The recursive flood outgrows the default recursion limit of 1,000.
n, m = map(int, input().split())
board = [int(token) for _ in range(n) for token in input().split()]


def flood(unseen, cell):
    unseen[cell] = 0
    for near in (cell - m, cell - 1, cell + 1, cell + m):
        if unseen[near]:
            flood(unseen, near)


def pieces(ice):
    unseen = board[:]
    count = 0
    for start in ice:
        if unseen[start]:
            count += 1
            flood(unseen, start)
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
        if pieces(left) >= 2:
            return year
        ice = left
    return 0


print(solve())
