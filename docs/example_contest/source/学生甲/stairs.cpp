#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    long long before = 1, now = 1;
    while (--n) {
        long long next = before + now;
        before = now;
        now = next;
    }
    printf("%lld\n", now);
    return 0;
}
