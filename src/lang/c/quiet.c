/* Added to a program so that its notes on standard error go nowhere. */
#include <stdio.h>

__attribute__((constructor)) static void nimgrade_quiet(void) {
    if (!freopen("/dev/null", "w", stderr)) {
        fclose(stderr);
    }
}
