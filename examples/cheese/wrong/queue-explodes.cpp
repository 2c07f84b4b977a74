// Air is marked when dequeued, so a cell enters the queue once per shortest path to it.
#include <iostream>
#include <queue>
using namespace std;

const int DY[] = {-1, 0, 0, 1};
const int DX[] = {0, -1, 1, 0};
int n, m, board[100][100];

int melt() {
    bool seen[100][100] = {};
    queue<pair<int, int>> q;
    q.push({0, 0});
    int melted = 0;
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        seen[y][x] = true;
        for (int d = 0; d < 4; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (ny < 0 || ny >= n || nx < 0 || nx >= m || seen[ny][nx]) continue;
            if (board[ny][nx]) {
                seen[ny][nx] = true;
                board[ny][nx] = 0;
                melted++;
            } else {
                q.push({ny, nx});
            }
        }
    }
    return melted;
}

int main() {
    cin >> n >> m;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) cin >> board[y][x];
    int hours = 0, last = 0;
    while (int melted = melt()) {
        hours++;
        last = melted;
    }
    cout << hours << '\n' << last << '\n';
}
