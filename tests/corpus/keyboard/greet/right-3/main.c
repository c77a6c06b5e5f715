#include <stdio.h>
#include <string.h>
#include <ctype.h>
void main() {
    char b[80], *p = b;
    int age, n;
    printf("Name: ");
    fflush(stdin);
    fgets(b, sizeof b, stdin);
    n = strlen(b);
    while (n > 0 && isspace((unsigned char)b[n-1])) b[--n] = 0;
    while (*p == ' ') p++;
    printf("Age: ");
    scanf("%d", &age);
    printf("Hello, %s!\nNext year you will be %i.\n", *p ? p : "stranger", age + 1);
    getchar();
}
