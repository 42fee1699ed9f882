#include <iostream>
using namespace std;

int rows, columns, finishRow, finishColumn;
bool closed[22][22];

int countPaths(int row, int column) {
    if (row < 1 || row > rows || column < 1 || column > columns || closed[row][column]) return 0;
    if (row == finishRow && column == finishColumn) return 1;
    closed[row][column] = true;  // 标记
    int paths = countPaths(row - 1, column) + countPaths(row + 1, column)
              + countPaths(row, column - 1) + countPaths(row, column + 1);
    closed[row][column] = false;  // 回溯
    return paths;
}

int main() {
    int obstacles, startRow, startColumn, row, column;
    cin >> rows >> columns >> obstacles >> startRow >> startColumn >> finishRow >> finishColumn;
    while (obstacles-- && cin >> row >> column) closed[row][column] = true;
    cout << countPaths(startRow, startColumn) << endl;
}
