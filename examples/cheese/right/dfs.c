#include <stdio.h>

static int n, m, hour, board[100][100], seen[100][100];

static int melt(int y, int x) {
    if (y < 0 || y >= n || x < 0 || x >= m || seen[y][x] == hour) return 0;
    seen[y][x] = hour;
    if (!board[y][x]) return melt(y - 1, x) + melt(y, x - 1) + melt(y, x + 1) + melt(y + 1, x);
    board[y][x] = 0;
    return 1;
}

int main(void) {
    int left = 0, last = 0;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) {
            scanf("%d", &board[y][x]);
            left += board[y][x];
        }
    while (left) {
        hour++;
        last = left;
        left -= melt(0, 0);
    }
    printf("%d\n%d\n", hour, last);
    return 0;
}
