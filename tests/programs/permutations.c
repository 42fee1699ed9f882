#include <stdio.h>
int length, digits[10], used[10];
void search(int place) {
    if (place > length) {
        for (int index = 1; index <= length; index++) putchar('0' + digits[index]);
        putchar('\n');
        return;
    }
    for (int digit = 1; digit <= length; digit++) {
        if (used[digit]) continue;
        used[digit] = 1;
        digits[place] = digit;
        search(place + 1);
        used[digit] = 0;
    }
}
int main(void) {
    scanf("%d", &length);
    search(1);
    return 0;
}
