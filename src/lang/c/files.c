/* Lets the usual ways to make a file work where a program has only its own folder, and cannot change permissions. */
#if defined __linux__ && defined __GLIBC__
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>

/* The library's own is always in /tmp. */
WEAK FILE *tmpfile(void) {
    char name[] = "nimgrade-XXXXXX";
    int descriptor = mkstemp(name);
    if (descriptor < 0) {
        return NULL;
    }
    unlink(name);
    return fdopen(descriptor, "w+");
}

/* std::filesystem::copy_file makes a file that cannot be read, and only then gives it its permissions. */
WEAK int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode == S_IWUSR ? S_IRUSR | S_IWUSR : mode);
}

WEAK int open64(const char *path, int flags, ...) __attribute__((alias("open")));
#endif
