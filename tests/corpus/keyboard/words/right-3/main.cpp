#include <iostream>
#include <iomanip>
#include <map>
using namespace std;
int main(int argc, char **argv) {
    map<string, int> m;
    string w;
    cout << "Text: ";
    while (cin.peek() != '\n' && cin.peek() != EOF) {
        char c = cin.get();
        if (!isspace(c)) w += tolower(c);
        else if (!w.empty()) { m[w]++; w.clear(); }
    }
    if (w != "") m[w]++;
    for (auto &[k, v] : m) cout << left << setw(8) << k << v << endl;
}
