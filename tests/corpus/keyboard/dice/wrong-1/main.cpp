#include <iostream>
#include <random>
int main() {
    unsigned seed; int n, total = 0;
    std::cout << "Seed: "; std::cin >> seed;
    std::cout << "Rolls: "; std::cin >> n;
    std::mt19937 g(seed);
    std::uniform_int_distribution<> d(1, 6);
    std::cout << "Rolled:";
    while (n--) { int r = d(g); total += r; std::cout << ' ' << r; }
    std::cout << "\nTotal: " << total << "\n";
}
