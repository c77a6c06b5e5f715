#include <stdio.h>
#include <stdlib.h>
void bye(void) { puts("Bye"); }
int bump(int d) { static int n; return n += d; }
int main() {
    char c;
    atexit(bye);
    system("cls");
    puts("1) Add  2) Show  0) Quit");
    do {
        printf("Choice: ");
        if (scanf(" %c", &c) != 1 || c == '0') exit(0);
        if (c == '1') { bump(1); puts("Added"); }
        else if (c == '2') printf("Counter: %d\n", bump(0));
        else puts("Unknown option");
    } while (1);
}
