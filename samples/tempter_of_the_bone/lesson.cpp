// Tempter of the Bone: a search that stops at its first success, with three prunes.
#include <cstdlib>
#include <iostream>
using namespace std;

const int MAX_SIDE = 7;
const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COLUMN_STEP[4] = {0, 0, -1, 1};

int rows, columns, doorRow, doorColumn;
char maze[MAX_SIDE + 1][MAX_SIDE + 1];

bool escapes(int row, int column, int secondsLeft) {
    if (row < 1 || row > rows || column < 1 || column > columns) return false;
    if (maze[row][column] == 'X') return false;
    if (row == doorRow && column == doorColumn) return secondsLeft == 0;

    int spare = secondsLeft - abs(row - doorRow) - abs(column - doorColumn);
    if (spare < 0) return false;       // Prune: the door is too far.
    if (spare % 2 == 1) return false;  // Prune: a detour adds steps in pairs.

    maze[row][column] = 'X';
    for (int way = 0; way < 4; way++) {
        if (escapes(row + ROW_STEP[way], column + COLUMN_STEP[way], secondsLeft - 1)) return true;
    }
    maze[row][column] = '.';
    return false;
}

int main() {
    int seconds;
    while (cin >> rows >> columns >> seconds && rows > 0) {
        int startRow = 0, startColumn = 0, freeCells = 0;
        for (int row = 1; row <= rows; row++) {
            for (int column = 1; column <= columns; column++) {
                cin >> maze[row][column];
                if (maze[row][column] != 'X') freeCells++;
                if (maze[row][column] == 'S') {
                    startRow = row;
                    startColumn = column;
                }
                if (maze[row][column] == 'D') {
                    doorRow = row;
                    doorColumn = column;
                }
            }
        }
        // Prune: each second needs a new cell, besides the start.
        bool survives = freeCells > seconds && escapes(startRow, startColumn, seconds);
        cout << (survives ? "YES" : "NO") << endl;
    }
    return 0;
}
