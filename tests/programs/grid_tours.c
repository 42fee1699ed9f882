#include <stdio.h>
int vacant[9][9], tours;
void search(int row, int column, int visited) {
    if (!vacant[row][column]) return;
    if (row == 7 && column == 7) { tours += visited == 49; return; }
    int up = vacant[row - 1][column], down = vacant[row + 1][column];
    int left = vacant[row][column - 1], right = vacant[row][column + 1];
    if ((!up && !down) && left && right) return;
    if ((!left && !right) && up && down) return;
    vacant[row][column] = 0;
    search(row - 1, column, visited + 1);
    search(row + 1, column, visited + 1);
    search(row, column - 1, visited + 1);
    search(row, column + 1, visited + 1);
    vacant[row][column] = 1;
}
int main(void) {
    for (int cell = 0; cell < 49; cell++) vacant[cell / 7 + 1][cell % 7 + 1] = 1;
    search(1, 1, 1);
    printf("result:%d\n", tours);
    return 0;
}
