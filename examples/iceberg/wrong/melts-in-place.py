# Ice melts in place, so a cell that has just gone counts as sea in the same year.
n, m = map(int, input().split())
board = [int(token) for _ in range(n) for token in input().split()]


def pieces(ice):
    unseen = board[:]
    count = 0
    for start in ice:
        if unseen[start]:
            count += 1
            unseen[start] = 0
            queue = [start]
            for cell in queue:
                for near in (cell - m, cell - 1, cell + 1, cell + m):
                    if unseen[near]:
                        unseen[near] = 0
                        queue.append(near)
    return count


def melt(ice):
    for cell in ice:
        sides = board[cell - m], board[cell - 1], board[cell + 1], board[cell + m]
        if 0 in sides:
            board[cell] = max(0, board[cell] - sides.count(0))


def solve():
    ice = [cell for cell in range(n * m) if board[cell]]
    year = 0
    while ice:
        year += 1
        melt(ice)
        left = [cell for cell in ice if board[cell]]
        if len(left) < len(ice) and pieces(left) >= 2:
            return year
        ice = left
    return 0


print(solve())
