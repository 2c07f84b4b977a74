#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = a[0], ending_here = 0;
    for (auto x : a) {
        ending_here = max(x, ending_here + x);
        if (ending_here > best) best = ending_here;
    }
    cout << best << "\n";
}
