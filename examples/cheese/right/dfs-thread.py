import sys
import threading


def solve():
    with open(0) as stdin:
        n, m, *board = map(int, stdin.read().split())
    seen = {0}

    def spread(cell, edge):
        # A step off the end of a row lands on the opposite border, which is air as well.
        for near in (cell - m, cell - 1, cell + 1, cell + m):
            if 0 <= near < n * m and near not in seen:
                seen.add(near)
                if board[near]:
                    edge.append(near)
                else:
                    spread(near, edge)

    hours, melted = 0, [0]
    while True:
        edge = []
        for cell in melted:
            spread(cell, edge)
        if not edge:
            break
        hours, melted = hours + 1, edge
    print(hours, len(melted), sep="\n")


sys.setrecursionlimit(10**5)
threading.stack_size(32 << 20)
threading.Thread(target=solve).start()
