import sys

n, *a = map(int, sys.stdin.read().split())
low = total = 0
best = -(10**18)
for x in a:
    total += x
    best = max(best, total - low)
    low = min(low, total)
print(best)
