#include <iostream>
#include <fstream>
#include <filesystem>
namespace fs = std::filesystem;
int main() {
    std::cout << "Notes (blank line ends):" << std::endl;
    fs::create_directories("out/old");
    std::ofstream f("out/list.txt", std::ios::app);
    auto *screen = std::cout.rdbuf(f.rdbuf());
    int n = 0;
    for (std::string s; getline(std::cin, s) && s.size(); ) std::cout << ++n << ". " << s << "\n";
    std::cout.rdbuf(screen);
    f.close();
    fs::copy_file("out/list.txt", "out/old/list.txt");
    fs::current_path("out/old");
    if (fs::file_size("list.txt")) std::cout << std::ifstream("list.txt").rdbuf();
    std::cout << "Saved " << n << "\n";
}
