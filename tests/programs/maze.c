#include <stdio.h>
int rows, columns, finish_row, finish_column, paths, wall[22][22], used[22][22];
int step_row[4] = {1, 0, -1, 0}, step_column[4] = {0, 1, 0, -1};
void search(int row, int column) {
    if (wall[row][column]) return;
    if (row == finish_row && column == finish_column) { paths++; return; }
    for (int way = 0; way < 4; way++) {
        int down = row + step_row[way], across = column + step_column[way];
        if (down < 1 || down > rows || across < 1 || across > columns || used[down][across]) continue;
        used[down][across] = 1;
        search(down, across);
        used[down][across] = 0;
    }
}
int main(void) {
    int obstacles, start_row, start_column, row, column;
    scanf("%d%d%d", &rows, &columns, &obstacles);
    scanf("%d%d%d%d", &start_row, &start_column, &finish_row, &finish_column);
    for (int index = 0; index < obstacles; index++) {
        scanf("%d%d", &row, &column);
        wall[row][column] = 1;
    }
    used[start_row][start_column] = 1;
    search(start_row, start_column);
    printf("%d\n", paths);
    return 0;
}
