#include <iomanip>
#include <iostream>
#include <string>

enum class Group { Baby, Youth, Adult, Senior };

const double CAP = 18.00;
const double LOWEST = 1.00;

// keeps asking until good() says yes
template <typename T, typename F>
T prompt(const std::string& text, F good)
{
    T value{};
    while (std::cout << text, std::cin >> value) {
        if (good(value))
            break;
        std::cout << "Invalid input.\n";
    }
    return value;
}

Group groupOf(int age)
{
    if (age >= 66) return Group::Senior;
    if (age >= 18) return Group::Adult;
    if (age >= 5)  return Group::Youth;
    return Group::Baby;
}

int main()
{
    Group group = groupOf(prompt<int>("Age: ", [](int x) { return x >= 0 && x < 121; }));
    double km   = prompt<double>("Distance in km: ", [](double x) { return x > 0 && x <= 80; });
    char letter = prompt<char>("River pass (y/n): ",
                     [](char x) { return x == 'y' || x == 'Y' || x == 'n' || x == 'N'; });
    int day     = prompt<int>("Day (1-7): ", [](int x) { return x > 0 && x < 8; });

    bool noPass = letter == 'n' || letter == 'N';
    int reduction = noPass ? (day < 6 ? 0 : 20) : (day < 6 ? 20 : 30);

    switch (group) {
    case Group::Youth:  reduction += 50; break;
    case Group::Senior: reduction += 30; break;
    default: break;
    }
    if (reduction > 70) reduction = 70;

    double ticket;
    if (km > 25)     ticket = 7.00 + km * 0.20;
    else if (km > 5) ticket = 1.50 + km * 0.40;
    else             ticket = 2.40;
    if (ticket > CAP) ticket = CAP;

    double saved = ticket * reduction / 100;
    ticket = ticket - saved < LOWEST ? LOWEST : ticket - saved;

    std::cout << std::fixed << std::setprecision(2);
    std::cout << "Fare: " << (group == Group::Baby ? 0.0 : ticket) << '\n';
    return 0;
}
