// A cell melts in hour k when the cheapest path to it from outside holds k cells of cheese.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<int> cheese(n * m), hour(n * m, -1);
    for (int &cell : cheese) scanf("%d", &cell);
    map<int, int> melted;
    deque<int> q{0};
    hour[0] = 0;
    while (!q.empty()) {
        int cell = q.front();
        q.pop_front();
        for (int to : {cell - m, cell - 1, cell + 1, cell + m}) {
            if (to < 0 || to >= n * m || hour[to] >= 0) continue;
            hour[to] = hour[cell] + cheese[to];
            if (cheese[to]) {
                melted[hour[to]]++;
                q.push_back(to);
            } else {
                q.push_front(to);
            }
        }
    }
    auto [hours, last] = *melted.rbegin();
    printf("%d\n%d\n", hours, last);
}
