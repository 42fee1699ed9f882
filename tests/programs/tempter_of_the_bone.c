#include <stdio.h>
#include <stdlib.h>
char grid[9][9];
int rows, columns, seconds, dog_row, dog_column, door_row, door_column, escaped;
int step_row[4] = {1, 0, -1, 0}, step_column[4] = {0, 1, 0, -1};
void search(int row, int column, int steps) {
    if (row == door_row && column == door_column) { if (steps == seconds) escaped = 1; return; }
    if (steps >= seconds) return;
    for (int way = 0; way < 4 && !escaped; way++) {
        int down = row + step_row[way], across = column + step_column[way];
        if (down < 1 || down > rows || across < 1 || across > columns) continue;
        char cell = grid[down][across];
        if (cell == 0 || cell == 'X') continue;
        grid[down][across] = 'X';
        search(down, across, steps + 1);
        grid[down][across] = cell;
    }
}
int main(void) {
    while (scanf("%d%d%d", &rows, &columns, &seconds) == 3 && rows) {
        for (int row = 1; row <= rows; row++)
            for (int column = 1; column <= columns; column++) {
                scanf(" %c", &grid[row][column]);
                if (grid[row][column] == 'S') { dog_row = row; dog_column = column; }
                if (grid[row][column] == 'D') { door_row = row; door_column = column; }
            }
        escaped = 0;
        grid[dog_row][dog_column] = 'X';
        int parity = (abs(dog_row - door_row) + abs(dog_column - door_column) + seconds) % 2;
        if (parity == 0) search(dog_row, dog_column, 0);
        puts(escaped ? "YES" : "NO");
    }
    return 0;
}
