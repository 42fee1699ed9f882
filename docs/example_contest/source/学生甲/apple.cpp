#include <cstdio>

int main() {
    freopen("apple.in", "r", stdin);
    freopen("apple.out", "w", stdout);
    int n, reach, count = 0;
    scanf("%d%d", &n, &reach);
    while (n--) {
        int height;
        scanf("%d", &height);
        if (height <= reach + 30) count++;
    }
    printf("%d\n", count);
    return 0;
}
