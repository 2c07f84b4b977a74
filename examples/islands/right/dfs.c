#include <stdio.h>
#include <string.h>

static int board[52][52];

static int sink(int y, int x) {
    if (!board[y][x]) return 0;
    board[y][x] = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sink(y + dy, x + dx);
    return 1;
}

int main(void) {
    int w, h;
    while (scanf("%d %d", &w, &h) == 2 && w) {
        memset(board, 0, sizeof board);
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) scanf("%d", &board[y][x]);
        int count = 0;
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) count += sink(y, x);
        printf("%d\n", count);
    }
    return 0;
}
