#include <cstdio>

int main() {
    freopen("apple.in", "r", stdin);
    freopen("apple.ont", "w", stdout);
    int n, reach, count = 0;
    scanf("%d%d", &n, &reach);
    while (n--) {
        int height;
        scanf("%d", &height);
        if (height - 30 <= reach) count++;
    }
    printf("%d\n", count);
    return 0;
}
