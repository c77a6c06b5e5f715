/* Lab 3 - river shuttle
   I use cents because the lecture said doubles are not exact */
#include <stdio.h>

int main(void)
{
    int age, day, tenths, cents, off = 0;
    double km;
    char pass;

    do {
        printf("Age: ");
        scanf("%d", &age);
        if (age < 0 || age > 120) printf("Nobody is that age.\n");
    } while (age < 0 || age > 120);

    do {
        printf("Distance in km: ");
        scanf("%lf", &km);
        tenths = (int)(km * 10 + 0.5);
        if (tenths < 1 || tenths > 800) printf("The shuttle does not go there.\n");
    } while (tenths < 1 || tenths > 800);

    do {
        printf("River pass (y/n): ");
        scanf(" %c", &pass);   // the space skips the enter
        if (pass == 'Y') pass = 'y';
        if (pass == 'N') pass = 'n';
        if (pass != 'y' && pass != 'n') printf("Type y or n.\n");
    } while (pass != 'y' && pass != 'n');

    do {
        printf("Day (1-7): ");
        scanf("%d", &day);
        if (day < 1 || day > 7) printf("A week has 7 days.\n");
    } while (day < 1 || day > 7);

    if (tenths > 250) cents = 700 + 2 * tenths;
    else if (tenths > 50) cents = 150 + 4 * tenths;
    else cents = 240;
    if (cents > 1800) cents = 1800;

    if (age < 18) off = 50;
    if (age > 65) off = 30;
    switch (day) {
        case 6:
        case 7:
            off += pass == 'y' ? 30 : 20;
            break;
        default:
            off += pass == 'y' ? 20 : 0;
    }
    if (off > 70) off = 70;

    cents = (cents * (100 - off) + 50) / 100;
    if (cents < 100) cents = 100;
    if (age < 5) cents = 0;

    printf("Fare: %d.%02d\n", cents / 100, cents % 100);
    return 0;
}
