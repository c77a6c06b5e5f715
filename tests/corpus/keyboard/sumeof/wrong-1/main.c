#include <stdio.h>
int main(void) {
    long x, sum = 0;
    int n = 0;
    puts("Enter numbers:");
    scanf("%ld", &x);
    while (!feof(stdin)) {
        sum += x;
        n++;
        scanf("%ld", &x);
    }
    printf("Count: %d\nSum: %ld\n", n, sum);
    return 0;
}
