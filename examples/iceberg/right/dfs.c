#include <stdio.h>

static int m, year, height[90000], seen[90000], ice[10000], loss[10000];

static int reach(int cell) {
    if (!height[cell] || seen[cell] == year) return 0;
    seen[cell] = year;
    return 1 + reach(cell - m) + reach(cell - 1) + reach(cell + 1) + reach(cell + m);
}

int main(void) {
    int n, count = 0;
    scanf("%d %d", &n, &m);
    for (int cell = 0; cell < n * m; cell++) {
        scanf("%d", &height[cell]);
        if (height[cell]) ice[count++] = cell;
    }
    do {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int *at = &height[ice[i]];
            loss[i] = !at[-m] + !at[-1] + !at[1] + !at[m];
        }
        for (int i = 0; i < count; i++) {
            int *at = &height[ice[i]];
            *at = *at > loss[i] ? *at - loss[i] : 0;
            if (*at) ice[kept++] = ice[i];
        }
        count = kept;
        year++;
    } while (count && reach(ice[0]) == count);
    printf("%d\n", count ? year : 0);
    return 0;
}
