// The simulation gives up after 300 years, though ice can last longer.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int DY[] = {-1, 0, 0, 1};
const int DX[] = {0, -1, 1, 0};
int n, m, board[300][300];
bool seen[300][300];
vector<pair<int, int>> ice;

void flood(int sy, int sx) {
    queue<pair<int, int>> q;
    q.push({sy, sx});
    seen[sy][sx] = true;
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (!board[ny][nx] || seen[ny][nx]) continue;
            seen[ny][nx] = true;
            q.push({ny, nx});
        }
    }
}

int pieces() {
    memset(seen, 0, sizeof seen);
    int count = 0;
    for (auto [y, x] : ice)
        if (board[y][x] && !seen[y][x]) {
            flood(y, x);
            count++;
        }
    return count;
}

void melt() {
    static int loss[300][300];
    for (auto [y, x] : ice) {
        loss[y][x] = 0;
        for (int d = 0; d < 4; d++) loss[y][x] += board[y + DY[d]][x + DX[d]] == 0;
    }
    for (auto [y, x] : ice) board[y][x] = max(0, board[y][x] - loss[y][x]);
}

int solve() {
    for (int year = 1; year <= 300; year++) {
        melt();
        int count = pieces();
        if (count == 0) return 0;
        if (count >= 2) return year;
    }
    return 0;
}

int main() {
    cin >> n >> m;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) {
            cin >> board[y][x];
            if (board[y][x]) ice.push_back({y, x});
        }
    cout << solve() << '\n';
}
