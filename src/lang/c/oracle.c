/* Runs a reference again and again in forks, with given draws in place of chance. lang/wire/oracle.rs is the other end.
   It is compiled as the reference's own language. The reference may have a `read` of its own, so this makes its system calls itself. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define LARGEST_PACKET (16 << 20)
#define MOST_PRINTED (1 << 16)
#define REQUESTS 10
#define ANSWERS 11
#define END_OF_INPUT '\004'
#define CPU_SECONDS 2

#ifdef __cplusplus
#include <iostream>

struct NimgradeKeyboard : std::streambuf {
    int_type underflow() { return ungetc(getc(stdin), stdin); }
    int_type uflow() { return last = getc(stdin); }
    int_type pbackfail(int_type letter) { return ungetc(letter == EOF ? last : letter, stdin); }
    int_type last;
};
extern "C" {
#endif

enum { ENDS, WAITS, DRAWS, REFUSED };

typedef struct {
    const unsigned char *bytes;
    long length;
} Text;

/* What a fork tells its parent. */
static struct Outcome {
    int stop, is_range;
    long least, options, site;
} *outcome;

static unsigned char inbox[LARGEST_PACKET], outbox[LARGEST_PACKET];
static const unsigned char *next, *draws;
static long written, draws_left;
static Text typed, last_line;
static int has_ended;

static void leave(int stop) {
    fflush(NULL);
    outcome->stop = stop;
    syscall(SYS_exit_group, 0);
}

static long number_at(const unsigned char **at, int bytes) {
    unsigned long number = 0;
    while (bytes--) {
        number = number << 8 | *(*at)++;
    }
    return (long)number;
}

/* Of a list or a text. */
static long take_length(void) {
    next++;
    return number_at(&next, 4);
}

static Text take_text(void) {
    Text text;
    text.length = take_length();
    text.bytes = next;
    next += text.length;
    return text;
}

static void receive(long count) {
    long have, got;
    for (have = 0; have < count; have += got) {
        if (count > LARGEST_PACKET || (got = syscall(SYS_read, REQUESTS, inbox + have, count - have)) <= 0) {
            leave(ENDS);
        }
    }
    next = inbox;
}

static void put(char tag, unsigned long number, int bytes) {
    if (written + MOST_PRINTED + 64 > LARGEST_PACKET) {
        leave(ENDS);
    }
    outbox[written++] = tag;
    while (bytes--) {
        outbox[written++] = number >> 8 * bytes;
    }
}

static void put_text(const char *text, long length) {
    put('T', length, 4);
    memcpy(outbox + written, text, length);
    written += length;
}

static void put_word(const char *word) {
    put_text(word, strlen(word));
}

/* `least` counts only if the draw is from a range, and not from a list. With no `options` it is of a kind that cannot be chosen. */
long nimgrade_draw(long options, int is_range, long least, long site) {
    if (options < 1) {
        leave(REFUSED);
    }
    if (draws_left-- > 0) {
        draws++;
        return number_at(&draws, 8);
    }
    outcome->is_range = is_range;
    outcome->least = least;
    outcome->options = options;
    outcome->site = site;
    leave(DRAWS);
    return 0;
}

/* Gives one line at a time, as a terminal does. Only what is printed after the last one is kept. */
static ssize_t type_line(void *unused, char *into, size_t room) {
    Text *from = typed.length ? &typed : &last_line;
    long length = 0;
    (void)unused;
    if (has_ended) {
        return 0;
    }
    if (!from->length) {
        leave(WAITS);
    }
    fflush(stdout);
    syscall(SYS_ftruncate, 1, 0L);
    while (length < (long)room && from->length && (!length || into[length - 1] != '\n')) {
        from->length--;
        if ((into[length] = *from->bytes++) == END_OF_INPUT) {
            has_ended = 1;
            break;
        }
        length++;
    }
    return length;
}

static void put_answer(int status) {
    static char printed[MOST_PRINTED];
    char site[32];
    long length = syscall(SYS_pread64, 1, printed, MOST_PRINTED, 0L);
    int stop = WIFEXITED(status) ? outcome->stop : -1;
    syscall(SYS_ftruncate, 1, 0L);
    put('L', stop == DRAWS ? 6 : stop == ENDS || stop == WAITS ? 3 : 4, 4);
    put_text(printed, length > 0 ? length : 0);
    put_word("");
    put_word(stop == ENDS ? "ends" : stop == WAITS ? "waits" : stop == DRAWS ? "draws" : "crashes");
    if (stop == DRAWS) {
        put(outcome->is_range ? 'I' : 'N', outcome->least, outcome->is_range ? 8 : 0);
        put('I', outcome->options, 8);
        snprintf(site, sizeof site, "%ld", outcome->site);
        put_word(site);
    } else if (stop == REFUSED) {
        put_word("it may draw only with `rand() % n` and `uniform_int_distribution`");
    } else if (stop < 0) {
        put_word(strsignal(WTERMSIG(status)));
    }
}

static void send_answers(void) {
    long length = written, sent, count;
    written = 0;
    put('V', length - 5, 4);
    for (sent = 0; sent < length; sent += count) {
        if ((count = syscall(SYS_write, ANSWERS, outbox + sent, length - sent)) <= 0) {
            leave(ENDS);
        }
    }
}

static void take_over_streams(void) {
    cookie_io_functions_t keyboard = {type_line, NULL, NULL, NULL};
    long screen = syscall(SYS_openat, AT_FDCWD, "nimgrade-screen", O_RDWR | O_CREAT | O_APPEND, 0600);
    syscall(SYS_dup3, 0, REQUESTS, 0);
    syscall(SYS_dup3, 1, ANSWERS, 0);
    syscall(SYS_dup3, screen, 1, 0);
    syscall(SYS_dup3, screen, 2, 0);
    stdin = fopencookie(NULL, "r", keyboard);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#ifdef __cplusplus
    static std::ios_base::Init streams;
    static NimgradeKeyboard own;
    std::cin.rdbuf(&own);
#endif
}

/* It returns only in a fork, which then runs the reference's own constructors and its `main`. */
__attribute__((constructor(103))) static void serve(void) {
    extern pid_t __fork(void);
    struct itimerval limit = {{0, 0}, {CPU_SECONDS, 0}};
    long queries;
    outcome = (struct Outcome *)mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    take_over_streams();
    for (;;) {
        receive(5);
        receive(take_length());
        take_length();
        take_text();
        typed = take_text();
        written = 5;
        put('L', queries = take_length(), 4);
        while (queries--) {
            int status = 0;
            pid_t run;
            take_length();
            draws_left = take_length();
            draws = next;
            next += 9 * draws_left;
            last_line = take_text();
            outcome->stop = ENDS;
            if ((run = __fork()) == 0) {
                syscall(SYS_setitimer, ITIMER_VIRTUAL, &limit, NULL);
                return;
            }
            if (run < 0 || syscall(SYS_wait4, run, &status, 0, NULL) != run) {
                leave(ENDS);
            }
            put_answer(status);
        }
        send_answers();
    }
}

#ifdef __cplusplus
}
#endif
