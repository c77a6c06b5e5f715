#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int ask(char *p, int len) {
    char b[16] = ""; int i = 0;
    write(1, p, len);
    while (i < 15 && read(0, b + i, 1) == 1 && b[i] != '\n') i++;
    return atoi(b);
}
main() {
    int w = ask("Width: ", 7), h = ask("Height: ", 8);
    puts("Box:");
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++) printf("#,\b ");
        putchar(10);
        usleep(20000);
    }
    printf("Area: %d\n", w * h);
}
