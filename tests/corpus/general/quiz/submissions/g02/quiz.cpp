#include <iostream>
#include <cstdlib>
#include <ctime>
#include <string>
using namespace std;

int main()
{
    srand(time(0));
    string level;
    int score = 0;

    cout << "Choose a level (1 or 2): ";
    while (cin >> level && level != "1" && level != "2")
    {
        cout << "That level does not exist." << endl;
        cout << "Choose a level (1 or 2): ";
    }

    for (int i = 1; i <= 5; i++)
    {
        int n1, n2;
        if (level == "1") {
            n1 = rand() % 10;
            n2 = rand() % 10;
        } else {
            n1 = rand() % 90 + 10;
            n2 = rand() % 90 + 10;
        }
        int wrong = 0;
        bool gotIt = false;
        while (wrong < 3 && !gotIt)
        {
            int ans;
            cout << "Question " << i << ": " << n1 << " + " << n2 << " = ";
            if (!(cin >> ans)) return 1;
            if (ans == n1 + n2) gotIt = true;
            else { cout << "Not quite." << endl; wrong++; }
        }
        if (gotIt) { cout << "Right!" << endl; score++; }
        else cout << "The answer is " << n1 + n2 << "." << endl;
    }
    cout << "You scored " << score << " out of 5." << endl;
    //system("pause");
    return 0;
}
