// Cells are marked when dequeued, so each enters the queue once per shortest path to it.
#include <iostream>
#include <queue>
using namespace std;

const int DY[] = {-1, -1, -1, 0, 0, 1, 1, 1};
const int DX[] = {-1, 0, 1, -1, 1, -1, 0, 1};
int w, h, board[50][50];

void sink(int sy, int sx) {
    queue<pair<int, int>> q;
    q.push({sy, sx});
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        board[y][x] = 0;
        for (int d = 0; d < 8; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (ny < 0 || ny >= h || nx < 0 || nx >= w || !board[ny][nx]) continue;
            q.push({ny, nx});
        }
    }
}

int main() {
    while (cin >> w >> h && w) {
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
