// The maze: mark, recurse, unmark. It walks every path, so an open 6x6 is about as far as it goes.
#include <iostream>
using namespace std;

const int MAX_SIDE = 20;
const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COLUMN_STEP[4] = {0, 0, -1, 1};

int rows, columns, finishRow, finishColumn;
bool blocked[MAX_SIDE + 1][MAX_SIDE + 1];
bool visited[MAX_SIDE + 1][MAX_SIDE + 1];
int paths;

void dfs(int row, int column) {
    // Reject before you stop: the finish itself may be blocked.
    if (row < 1 || row > rows || column < 1 || column > columns) return;
    if (blocked[row][column] || visited[row][column]) return;
    if (row == finishRow && column == finishColumn) {
        paths++;
        return;
    }
    visited[row][column] = true;  // Marking here marks the start too.
    for (int way = 0; way < 4; way++) {
        dfs(row + ROW_STEP[way], column + COLUMN_STEP[way]);
    }
    visited[row][column] = false;
}

int main() {
    int obstacles, startRow, startColumn;
    cin >> rows >> columns >> obstacles;
    cin >> startRow >> startColumn >> finishRow >> finishColumn;
    for (int i = 0; i < obstacles; i++) {
        int row, column;
        cin >> row >> column;
        blocked[row][column] = true;
    }
    dfs(startRow, startColumn);
    cout << paths << endl;
    return 0;
}
