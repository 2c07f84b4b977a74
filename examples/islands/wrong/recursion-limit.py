# The recursive flood outgrows the default recursion limit of 1,000.
import sys

input = sys.stdin.readline


def sink(board, y, x):
    board[y][x] = "0"
    for ny in range(max(y - 1, 0), min(y + 2, len(board))):
        for nx in range(max(x - 1, 0), min(x + 2, len(board[0]))):
            if board[ny][nx] == "1":
                sink(board, ny, nx)


while True:
    w, h = map(int, input().split())
    if w == h == 0:
        break
    board = [input().split() for _ in range(h)]
    count = 0
    for y in range(h):
        for x in range(w):
            if board[y][x] == "1":
                sink(board, y, x)
                count += 1
    print(count)
