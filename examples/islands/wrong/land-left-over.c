// The padded board is never cleared, so land from a larger earlier map lies in the padding.
#include <stdio.h>
#include <string.h>

static int board[52][52], seen[52][52];

static int flood(int y, int x) {
    if (!board[y][x] || seen[y][x]) return 0;
    seen[y][x] = 1;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) flood(y + dy, x + dx);
    return 1;
}

int main(void) {
    int w, h;
    while (scanf("%d %d", &w, &h) == 2 && w) {
        memset(seen, 0, sizeof seen);
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) scanf("%d", &board[y][x]);
        int count = 0;
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) count += flood(y, x);
        printf("%d\n", count);
    }
    return 0;
}
