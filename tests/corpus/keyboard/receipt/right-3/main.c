#include <stdio.h>
#include <math.h>
#include <locale.h>
void commas(long n) {
    if (n < 1000) { printf("%ld", n); return; }
    commas(n / 1000);
    printf(",%03ld", n % 1000);
}
int main() {
    double p; int q;
    setlocale(LC_ALL, "");
    fputs("Price: ", stdout); fscanf(stdin, "%lf", &p);
    fputs("Quantity: ", stdout); scanf(" %d", &q);
    long c = lround(p * q * pow(10, 2));
    printf("Total: $");
    commas(c / 100);
    printf(".%02ld\nThank you\n", c % 100);
    return 1;
}
