#include <cstdio>

int ways[61] = {1, 1};

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) ways[i] = ways[i - 1] + ways[i - 2];
    printf("%d\n", ways[n]);
    return 0;
}
