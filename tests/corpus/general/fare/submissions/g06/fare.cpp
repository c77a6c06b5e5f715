// Programming 1, shuttle lab
#include <iostream>
#include <cstdio>
#include <cctype>

double startPrice(double d);
int percentOff(int age, bool pass, int day);

int main()
{
    int age = 0, day = 0;
    double d = 0;
    char answer = ' ';
    int step = 1;

    while (step <= 4 && std::cin)
    {
        bool ok = false;
        if (step == 1) { std::cout << "Age: "; std::cin >> age; ok = age >= 0 && age <= 120; }
        if (step == 2) { std::cout << "Distance in km: "; std::cin >> d; ok = d > 0 && d <= 80; }
        if (step == 3)
        {
            std::cout << "River pass (y/n): ";
            std::cin >> answer;
            answer = tolower(answer);
            ok = answer == 'y' || answer == 'n';
        }
        if (step == 4) { std::cout << "Day (1-7): "; std::cin >> day; ok = day >= 1 && day <= 7; }

        if (ok)
            step++;
        else
            std::cout << "Please enter a valid value.\n";
    }

    double fare = startPrice(d) * (1 - percentOff(age, answer == 'y', day) / 100.0);
    if (age < 5)
        fare = 0;
    else if (fare < 1)
        fare = 1;
    printf("Fare: %.2f\n", fare);
    return 0;
}

double startPrice(double d)
{
    double p = d <= 5 ? 2.4 : d <= 25 ? 1.5 + 0.4 * d : 7 + 0.2 * d;
    return p > 18 ? 18 : p;
}

int percentOff(int age, bool pass, int day)
{
    int sum = 0;
    if (age > 4 && age < 18)
        sum += 50;
    if (age > 66)
        sum += 30;
    if (pass)
        sum += 20;
    if (day > 5)
        sum += pass ? 10 : 20;
    return sum > 70 ? 70 : sum;
}
