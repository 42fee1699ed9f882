// The frog's maze: mark, recurse, unmark.
#include <iostream>
using namespace std;

const int SIZE = 3;
const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COLUMN_STEP[4] = {0, 0, -1, 1};

// Cells count from 1. The border is never firm, which saves a bounds check.
int firm[SIZE + 2][SIZE + 2];
bool visited[SIZE + 2][SIZE + 2];
int routes;

void dfs(int row, int column) {
    if (!firm[row][column] || visited[row][column]) return;
    if (row == SIZE && column == SIZE) {
        routes++;
        return;
    }
    visited[row][column] = true;
    for (int way = 0; way < 4; way++) {
        dfs(row + ROW_STEP[way], column + COLUMN_STEP[way]);
    }
    visited[row][column] = false;  // Another route may use this cell.
}

int main() {
    for (int row = 1; row <= SIZE; row++) {
        for (int column = 1; column <= SIZE; column++) {
            cin >> firm[row][column];
        }
    }
    dfs(1, 1);
    cout << routes << endl;
    return 0;
}
