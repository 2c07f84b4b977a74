// The shell loop's generator: a legal iceberg with sides up to 15, from the seed in its argument.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(std::atoi(argv[1]));
    int rows = 3 + random() % 13, cols = 3 + random() % 13, board[15][15] = {};
    int r = 1 + random() % (rows - 2), c = 1 + random() % (cols - 2);
    for (int steps = 1 + random() % (4 * rows * cols); steps--;) {
        board[r][c] = 1 + random() % 10;
        int way = random() % 4, y = r + (way == 0) - (way == 1), x = c + (way == 2) - (way == 3);
        if (0 < y && y < rows - 1 && 0 < x && x < cols - 1) r = y, c = x;
    }
    std::printf("%d %d\n", rows, cols);
    for (r = 0; r < rows; r++)
        for (c = 0; c < cols; c++) std::printf("%d%c", board[r][c], c + 1 < cols ? ' ' : '\n');
}
