#include <bits/stdc++.h>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int rows, cols, board[100][100];
bool air[100][100];

void flood() {
    memset(air, 0, sizeof air);
    queue<pair<int, int>> waiting;
    waiting.push({0, 0});
    air[0][0] = true;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (y < 0 || y >= rows || x < 0 || x >= cols || board[y][x] || air[y][x]) continue;
            air[y][x] = true;
            waiting.push({y, x});
        }
    }
}

int main() {
    cin >> rows >> cols;
    int left = 0, hours = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) cin >> board[r][c], left += board[r][c];
    for (; left; hours++) {
        flood();
        for (int r = 1; r < rows - 1; r++)
            for (int c = 1; c < cols - 1; c++)
                if (board[r][c] && air[r - 1][c] + air[r + 1][c] + air[r][c - 1] + air[r][c + 1] >= 2)
                    board[r][c] = 0, left--;
    }
    cout << hours << '\n';
}
