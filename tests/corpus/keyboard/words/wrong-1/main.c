#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int cmp(const void *a, const void *b) { return strcasecmp(*(char **)a, *(char **)b); }
int main() {
    char s[200], *w[50]; int n = 0;
    printf("Text: ");
    fgets(s, 200, stdin);
    s[strlen(s) - 1] = 0;
    for (char *p = strtok(s, " \t"); p; p = strtok(NULL, " \t")) w[n++] = p;
    qsort(w, n, sizeof *w, cmp);
    for (int i = 0, j; i < n; i = j) {
        for (j = i; j < n && !cmp(w + i, w + j); j++);
        printf("%-8s%d\n", w[i], j - i);
    }
}
