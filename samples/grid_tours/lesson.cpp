// Grid tours: count the paths that visit every cell, and give up on a path that cuts the grid in two.
#include <iostream>
using namespace std;

const int SIZE = 7;
const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COLUMN_STEP[4] = {0, 0, -1, 1};

// Cells count from 1. The border is never vacant, which saves a bounds check.
bool vacant[SIZE + 2][SIZE + 2];
int tours;

// With both ways along one line closed and both ways across it open, a path can visit only one of the two sides.
bool splitsTheGrid(int row, int column) {
    bool up = vacant[row - 1][column], down = vacant[row + 1][column];
    bool left = vacant[row][column - 1], right = vacant[row][column + 1];
    return (!up && !down && left && right) || (!left && !right && up && down);
}

void dfs(int row, int column, int cellsVisited) {
    if (row == SIZE && column == SIZE) {
        if (cellsVisited == SIZE * SIZE) tours++;
        return;
    }
    if (splitsTheGrid(row, column)) return;
    vacant[row][column] = false;
    for (int way = 0; way < 4; way++) {
        int nextRow = row + ROW_STEP[way], nextColumn = column + COLUMN_STEP[way];
        if (vacant[nextRow][nextColumn]) dfs(nextRow, nextColumn, cellsVisited + 1);
    }
    vacant[row][column] = true;
}

int main() {
    for (int row = 1; row <= SIZE; row++) {
        for (int column = 1; column <= SIZE; column++) {
            vacant[row][column] = true;
        }
    }
    dfs(1, 1, 1);
    cout << "result:" << tours << endl;
    return 0;
}
