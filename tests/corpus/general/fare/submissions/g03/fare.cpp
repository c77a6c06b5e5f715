#include <iostream>
#include <iomanip>
#include <string>
#include <algorithm>
using namespace std;

struct Trip {
  int age;
  double km;
  bool pass;
  bool weekend;

  double base() {
    if (km <= 5.0) return 2.40;
    if (km <= 25.0) return 1.50 + 0.40 * km;
    return min(18.0, 7.00 + 0.20 * km);
  }

  // how many percent you still have to pay
  int share() {
    int s = 100;
    if (age <= 17) s -= 50;
    if (age >= 66) s -= 30;
    if (pass) s -= 20;
    if (weekend) s -= (pass ? 10 : 20);
    return max(s, 30);
  }

  double total() {
    if (age < 5) return 0;
    return max(1.0, base() * share() / 100.0);
  }
};

double number(string question, double lo, double hi) {
  string line;
  cout << question;
  getline(cin, line);
  double x = stod(line);
  if (x >= lo && x <= hi) return x;
  cout << "Out of range!" << endl;
  return number(question, lo, hi);
}

int main() {
  Trip t;
  t.age = (int) number("Age: ", 0, 120);
  t.km = number("Distance in km: ", 0.05, 80);  // smallest is 0.1

  string a;
  cout << "River pass (y/n): ";
  while (getline(cin, a) && string("yYnN").find(a[0]) == string::npos) {
    cout << "That is not y or n!" << endl;
    cout << "River pass (y/n): ";
  }
  t.pass = a[0] == 'y' || a[0] == 'Y';
  t.weekend = number("Day (1-7): ", 1, 7) > 5;

  cout << "Fare: " << fixed << setprecision(2) << t.total() << endl;
}
