#include <stdio.h>
int land[5][5], used[5][5], paths;
int step_row[4] = {1, 0, -1, 0}, step_column[4] = {0, 1, 0, -1};
void search(int row, int column) {
    if (row == 3 && column == 3) { paths++; return; }
    used[row][column] = 1;
    for (int way = 0; way < 4; way++) {
        int down = row + step_row[way], across = column + step_column[way];
        if (land[down][across] && !used[down][across]) search(down, across);
    }
    used[row][column] = 0;
}
int main(void) {
    for (int row = 1; row <= 3; row++)
        for (int column = 1; column <= 3; column++) scanf("%d", &land[row][column]);
    search(1, 1);
    printf("%d", paths);
    return 0;
}
