// 0/1 knapsack: the greatest total value of items whose weights add up to at most m.
#include <algorithm>
#include <iostream>
using namespace std;

long long best[10001];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < n; i++) {
        int w, v;
        cin >> w >> v;
        for (int room = m; room >= w; room--) {
            best[room] = max(best[room], best[room - w] + v);
        }
    }
    cout << best[m] << endl;
    return 0;
}
