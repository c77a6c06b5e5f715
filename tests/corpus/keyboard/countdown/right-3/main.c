#include <stdio.h>
#include <time.h>
#include <unistd.h>
void delay(int ms) {
    clock_t t = clock();
    while (clock() < t + ms * (CLOCKS_PER_SEC / 1000));
}
int main() {
    int n;
    setbuf(stdout, NULL);
    printf("Start: ");
    scanf("%d", &n);
    puts("Counting down");
    for (; n; n--) { printf("*"); delay(30); printf("\b%d\n", n); }
    sleep(1);
    printf("\a\033[1;31mLiftoff!\033[0m\n");
}
