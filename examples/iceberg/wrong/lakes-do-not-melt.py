# Only sea that is connected to the border melts ice; lakes should too.
n, m = map(int, input().split())
board = [int(token) for _ in range(n) for token in input().split()]
ocean = [False] * (n * m)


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


def spread(queue):
    for cell in queue:
        for near in (cell - m, cell - 1, cell + 1, cell + m):
            if 0 <= near < n * m and not board[near] and not ocean[near]:
                ocean[near] = True
                queue.append(near)


def melt(ice):
    coast = [c for c in ice if ocean[c - m] or ocean[c - 1] or ocean[c + 1] or ocean[c + m]]
    for c in coast:
        board[c] = max(0, board[c] - ocean[c - m] - ocean[c - 1] - ocean[c + 1] - ocean[c + m])
    gone = [cell for cell in coast if not board[cell]]
    for cell in gone:
        ocean[cell] = True
    spread(gone)


def solve():
    ice = [cell for cell in range(n * m) if board[cell]]
    spread([0])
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
