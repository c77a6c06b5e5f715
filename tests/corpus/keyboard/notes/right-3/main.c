#include <stdio.h>
int main() {
    char s[200]; int n = 0;
    FILE *f = fopen("notes.tmp", "a"), *t = tmpfile();
    puts("Notes (blank line ends):");
    while (fgets(s, 200, stdin) && s[0] != '\n') fputs(s, t);
    rewind(t);
    for (int c; (c = fgetc(t)) != EOF; ) fputc(c, f);
    fclose(f);
    rename("notes.tmp", "notes.txt");
    if (!freopen("notes.txt", "r", stdin)) { perror("notes"); return 2; }
    while (scanf("%199[^\n]%*c", s) == 1) printf("%d. %s\n", ++n, s);
    remove("notes.txt");
    printf("Saved %d\n", n);
    return 0;
}
