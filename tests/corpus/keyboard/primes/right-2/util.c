#include <math.h>
int prime(int n) {
    for (int d = 2; d <= sqrt(n); d++) if (n % d == 0) return 0;
    return 1;
}
