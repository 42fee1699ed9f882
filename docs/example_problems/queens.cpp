// A pupil's attempt at queens, with one mistake for judge to find.
#include <cstdio>
int n, ways;
bool taken[12], rising[24], falling[24];
void place(int row) {
    if (row == n) { ways++; return; }
    for (int column = 0; column < n; column++) {
        if (taken[column] || rising[row + column] || falling[row - column + n]) continue;
        taken[column] = true;
        rising[row + column] = true;
        falling[row - column + n] = true;
        place(row + 1);
        taken[column] = false;
        rising[row + column] = false;
    }
}
int main() {
    scanf("%d", &n);
    place(0);
    printf("%d\n", ways);
    return 0;
}
