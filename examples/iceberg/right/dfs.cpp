#include <bits/stdc++.h>
using namespace std;

int n, m, year;
vector<int> height, seen;

int reach(int cell) {
    if (height[cell] == 0 || seen[cell] == year) return 0;
    seen[cell] = year;
    return 1 + reach(cell - m) + reach(cell - 1) + reach(cell + 1) + reach(cell + m);
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m;
    height.resize(n * m);
    seen.resize(n * m);
    vector<int> ice;
    for (int cell = 0; cell < n * m; cell++) {
        cin >> height[cell];
        if (height[cell]) ice.push_back(cell);
    }
    for (year = 1;; year++) {
        vector<int> loss, left;
        for (int c : ice)
            loss.push_back(!height[c - m] + !height[c - 1] + !height[c + 1] + !height[c + m]);
        for (size_t i = 0; i < ice.size(); i++) {
            height[ice[i]] = max(0, height[ice[i]] - loss[i]);
            if (height[ice[i]]) left.push_back(ice[i]);
        }
        ice.swap(left);
        if (ice.empty() || reach(ice[0]) < (int)ice.size()) break;
    }
    cout << (ice.empty() ? 0 : year) << endl;
}
