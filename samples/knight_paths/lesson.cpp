// The knight's routes. Since y always grows, no route can meet itself, and nothing needs a mark.
#include <iostream>
using namespace std;

const int X_STEP[4] = {1, -1, 2, -2};
const int Y_STEP[4] = {2, 2, 1, 1};

int m, n;
int routes;

void dfs(int x, int y) {
    if (x < 0 || x > m || y > n) return;
    if (x == m && y == n) {
        routes++;
        return;
    }
    for (int way = 0; way < 4; way++) {
        dfs(x + X_STEP[way], y + Y_STEP[way]);
    }
}

int main() {
    cin >> m >> n;
    dfs(0, 0);
    cout << routes << endl;
    return 0;
}
