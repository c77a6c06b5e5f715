#include <iostream>
#include <limits>
#include <cstdio>
using namespace std;
class Account { public: static int bal; };
int Account::bal;
int main() {
    string c; int x;
    while (printf("> "), cin >> c, c != "quit") {
        scanf("%d", &x);
        cin.ignore(numeric_limits<streamsize>::max(), '\n');
        if (c[0] == 'w') x = -x;
        if (Account::bal + x < 0) puts("Insufficient funds");
        else cout << "Balance: " << (Account::bal += x) << "\n";
    }
    printf("Final balance: ");
    cout << Account::bal << endl;
}
