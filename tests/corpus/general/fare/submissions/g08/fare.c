#include <stdio.h>
#include <stdbool.h>

// globals so all the functions can see them
int age;
double distance;
bool pass;
int day;

void questions() {
    char word[20] = "";

    printf("Age: ");
    scanf("%d", &age);
    while (!(age >= 0 && age <= 120)) {
        puts("Not a real age");
        printf("Age: ");
        if (scanf("%d", &age) != 1) return;
    }
    printf("Distance in km: ");
    scanf("%lf", &distance);
    while (!(distance > 0 && distance <= 80)) {
        puts("Not a real distance");
        printf("Distance in km: ");
        if (scanf("%lf", &distance) != 1) return;
    }
    for (;;) {
        printf("River pass (y/n): ");
        if (scanf("%19s", word) != 1) return;
        if (word[0] == 'y' || word[0] == 'Y') { pass = true; break; }
        if (word[0] == 'n' || word[0] == 'N') { pass = false; break; }
        puts("Not a real answer");
    }
    printf("Day (1-7): ");
    scanf("%d", &day);
    while (!(day >= 1 && day <= 7)) {
        puts("Not a real day");
        printf("Day (1-7): ");
        if (scanf("%d", &day) != 1) return;
    }
}

int main() {
    double fare, rate = 0;
    questions();

    if (distance <= 5.0) {
        fare = 2.40;
    } else if (distance <= 25.0) {
        fare = 1.50 + 0.40 * distance;
    } else {
        fare = 7.00 + 0.20 * distance;
    }
    if (fare > 18) fare = 18;

    // age groups
    if (age < 5) {
        fare = 0;
    } else if (age <= 17) {
        rate = 0.5;
    } else if (age >= 66) {
        rate = 0.3;
    }
    if (pass) rate += 0.2;
    if (day >= 6 && pass) rate += 0.1;
    if (day >= 6 && !pass) rate += 0.2;
    if (rate > 0.7) rate = 0.7;

    fare -= fare * rate;
    if (fare < 1) fare = 1;

    printf("Fare: %.2lf\n", fare);
}
