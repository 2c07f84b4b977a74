#include <algorithm>
#include <cstdio>

long long a[200005];

int main() {
    int n;
    scanf("%d", &n);
    long long lowest = 0, total = 0, best = -1e18;
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a[i]);
        total += a[i];
        best = std::max(best, total - lowest);
        lowest = std::min(lowest, total);
    }
    printf("%lld\n", best);
}
