#include <iostream>
#include <random>
#include <string>
#include <vector>

struct Sum {
    int x;
    int y;
    int answer() const { return x + y; }
};

std::string prompt(const std::string& text) {
    std::cout << text;
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return line;
}

int main() {
    std::string lvl;
    bool valid;
    do {
        lvl = prompt("Choose a level (1 or 2): ");
        valid = lvl.size() == 1 && (lvl[0] == '1' || lvl[0] == '2');
        if (!valid) std::cout << "Sorry, pick level 1 or level 2.\n";
    } while (!valid);

    std::random_device rd;
    std::mt19937 gen(rd());
    std::uniform_int_distribution<int> dist(lvl == "1" ? 0 : 10, lvl == "1" ? 9 : 99);
    std::vector<Sum> sums;
    while (sums.size() < 5) sums.push_back({dist(gen), dist(gen)});

    int right = 0, number = 0;
    for (const Sum& s : sums) {
        std::string q = "Question " + std::to_string(++number) + ": " + std::to_string(s.x) + " + " + std::to_string(s.y) + " = ";
        int t;
        for (t = 0; t < 3; ++t) {
            if (std::stoll(prompt(q)) == s.answer()) break;
            std::cout << "Not quite.\n";
        }
        if (t == 3) {
            std::cout << "The answer is " << s.answer() << ".\n";
        } else {
            std::cout << "Right!\n";
            ++right;
        }
    }
    std::cout << "You scored " << right << " out of 5.\n";
}
