#include <bits/stdc++.h>
using namespace std;

vector<int> parent;  // -1 for sea

int root(int a) { return parent[a] == a ? a : parent[a] = root(parent[a]); }

int main() {
    int w, h;
    while (scanf("%d %d", &w, &h) == 2 && w) {
        int stride = w + 2, islands = 0;
        parent.assign((h + 1) * stride, -1);
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) {
                int land, cell = y * stride + x;
                if (scanf("%d", &land) != 1 || !land) continue;
                parent[cell] = cell;
                islands++;
                for (int back : {1, stride - 1, stride, stride + 1}) {
                    if (parent[cell - back] < 0) continue;
                    int a = root(cell), b = root(cell - back);
                    if (a != b) parent[a] = b, islands--;
                }
            }
        printf("%d\n", islands);
    }
}
