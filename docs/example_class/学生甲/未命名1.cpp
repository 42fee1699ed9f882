#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int n;
    cin >> n;
    string digits = string("123456789").substr(0, n);
    do {
        cout << digits << "\n";
    } while (next_permutation(digits.begin(), digits.end()));
}
