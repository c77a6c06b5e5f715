#include <iostream>
#include <vector>
using namespace std;
int main() {
    int n, c = 0;
    cout << "Limit: "; cin >> n;
    vector<bool> gone(n + 1);
    for (int i = 2; i * i < n; i++)
        for (int j = i * i; j <= n; j += i) gone.at(j) = true;
    for (int i = 2; i <= n; i++) c += !gone[i];
    cout << "Result\nPrimes: " << c << endl;
}
