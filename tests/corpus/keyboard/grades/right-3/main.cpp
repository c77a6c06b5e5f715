#include <iostream>
#include <string>
using namespace std;
int main() {
    string s;
again:
    cout << "Score: ";
    getline(cin, s);
    try {
        int n = stoi(s);
        if (n < 0 or n > 100) throw n;
        switch (n) {
            case 90 ... 100: throw 'A';
            case 80 ... 89: throw 'B';
            case 70 ... 79: throw 'C';
            default: throw 'F';
        }
    } catch (char g) { cout << "Grade: " << g << endl; exit(EXIT_SUCCESS); }
    catch (...) { cout << "Invalid score." << endl; }
    goto again;
}
