// The first number is taken as the height; it is the width.
#include <iostream>
#include <queue>
using namespace std;

const int DY[] = {-1, -1, -1, 0, 0, 1, 1, 1};
const int DX[] = {-1, 0, 1, -1, 1, -1, 0, 1};
int w, h, board[50][50];

void sink(int sy, int sx) {
    queue<pair<int, int>> q;
    q.push({sy, sx});
    board[sy][sx] = 0;
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 8; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (ny < 0 || ny >= h || nx < 0 || nx >= w || !board[ny][nx]) continue;
            board[ny][nx] = 0;
            q.push({ny, nx});
        }
    }
}

int main() {
    while (cin >> h >> w && w) {
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) cin >> board[y][x];
        int count = 0;
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                if (board[y][x]) {
                    sink(y, x);
                    count++;
                }
        cout << count << '\n';
    }
}
