#include <iostream>
#include <iomanip>
#include <sstream>
using namespace std;
int main() {
    string line, deg = "\xC2\xB0";
    cout << unitbuf << "Temperature in ";
    for (char b : deg) cout.put(b);
    cout << "C: ";
    getline(cin >> ws, line);
    float c;
    stringstream(line) >> c;
    cout << fixed << setprecision(1) << c << ' ' << deg << "C \u2192 " << c * 9 / 5 + 32 << ' ' << deg << "F\n";
    cout << (c > 0 ? "🌞 above " : "❄ ") << "freezing" << endl;
}
