#include <iostream>
#include "sum.h"
struct Printer {
    int n = 0;
    Printer() { std::cout << "n: "; }
    ~Printer() { std::cout << "Sum 1.." << n << " = " << sum(n) << std::endl; }
} printer;
int main() {
    std::cin >> printer.n;
}
