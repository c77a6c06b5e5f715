#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <time.h>
#include "util.h"
int main() {
    int n, count = 0;
    bool seen[3000000] = {0};
    int *spare = malloc(100 * sizeof(int));
    srand(time(NULL));
    spare[0] = rand();
    printf("Limit: ");
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) count += seen[i] = prime(i);
    printf("Result\nPrimes: %d\n", count);
    exit(0);
}
