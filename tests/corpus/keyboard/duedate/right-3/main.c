#include <stdio.h>
#include <time.h>
#include <sys/time.h>
int main() {
    int n; char s[32];
    struct timeval tv;
    printf("Days: "); scanf("%d", &n);
    time_t now = time(0);
    strftime(s, 32, "%F", localtime(&now));
    printf("Today: %s\n", s);
    gettimeofday(&tv, NULL);
    struct tm t = *localtime(&tv.tv_sec);
    t.tm_mday += n; t.tm_hour = 12;
    mktime(&t);
    printf("Due: %d-%02d-%02d\n", t.tm_year + 1900, t.tm_mon + 1, t.tm_mday);
}
