#include <stdio.h>
long sum(int n) {
    if (n == 1) return 1;
    return n + sum(n - 1);
}
int main() {
    int n;
    printf("n: ");
    scanf("%d", &n);
    printf("Sum 1..%d = %ld\n", n, sum(n));
}
