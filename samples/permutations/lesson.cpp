// Permutations: each level of the search fills one place.
#include <iostream>
using namespace std;

const int MAX_N = 9;

int n;
char line[MAX_N + 1];  // It has room for the '\0' that ends it.
bool used[MAX_N + 1];

void dfs(int place) {
    if (place == n) {
        cout << line << '\n';  // endl would make 362,880 lines slow.
        return;
    }
    // Trying the smallest digit first gives dictionary order.
    for (int digit = 1; digit <= n; digit++) {
        if (used[digit]) continue;
        used[digit] = true;
        line[place] = char('0' + digit);
        dfs(place + 1);
        used[digit] = false;
    }
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n;
    dfs(0);
    return 0;
}
