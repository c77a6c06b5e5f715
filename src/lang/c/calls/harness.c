/* Makes a lab's calls of a C or C++ library, in a fork for each sequence. library.rs is the other end.
   A student's own `read` or `strlen` would take the library's place, so this does such things itself. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

#define LARGEST_PACKET (16 << 20)
#define MOST_VALUES (1 << 18)
#define MOST_PRINTED (1 << 20)
#define REQUESTS 10
#define ANSWERS 11
/* Stands for a member in the request that turns on an edit of a probed copy. */
#define CHOOSE (-1)

extern pid_t __fork(void);
extern void nimgrade_report_leaks(void);
extern __attribute__((weak)) void nimgrade_choose(int choice);

static unsigned char inbox[LARGEST_PACKET], outbox[LARGEST_PACKET], *next;
static char printed[MOST_PRINTED];
static long written, answer_start;
static nimgrade_value values[MOST_VALUES];
static long values_used;
static void *objects[256];
static long long own_slot, kept_slot, live_objects;
static int has_thrown;

static void leave(void) {
    syscall(SYS_exit_group, 0);
}

static unsigned long long take(int bytes) {
    unsigned long long number = 0;
    while (bytes--) {
        number = number << 8 | *next++;
    }
    return number;
}

static void receive(long count) {
    for (long have = 0, got; have < count; have += got) {
        if ((got = syscall(SYS_read, REQUESTS, inbox + have, count - have)) <= 0) {
            leave();
        }
    }
    next = inbox;
}

/* Gives its tag, and leaves its bytes in the inbox. */
static char receive_packet(void) {
    receive(5);
    char tag = take(1);
    receive(take(4));
    return tag;
}

static void parse(nimgrade_value *value) {
    *value = (nimgrade_value){.tag = take(1), .count = 1, .items = value};
    if (value->tag == 'B' || value->tag == 'R' || value->tag == 'I') {
        value->real = value->integer = take(value->tag == 'I' ? 8 : 1);
    } else if (value->tag == 'F') {
        union { unsigned long long bits; double real; } number = {take(8)};
        value->real = number.real;
    } else if (value->tag == 'T') {
        value->count = take(4);
        value->text = (char *)next;
        value->integer = value->count ? *value->text : 0;
        next += value->count;
    } else if (value->tag == 'N') {
        value->count = 0;
    } else {
        nimgrade_value *items = values + values_used;
        value->items = items;
        if ((values_used += value->count = take(4)) > MOST_VALUES) {
            leave();
        }
        for (long at = 0; at < value->count; at++) {
            parse(items + at);
        }
    }
}

void *nimgrade_object(const nimgrade_value *value) {
    return value->tag == 'R' ? objects[value->integer] : NULL;
}

/* Of just the size that is asked for, so that the sanitizers see a step past it. */
void *nimgrade_block(const nimgrade_value *value, long count, unsigned long item_size) {
    void *block = value->tag == 'N' ? NULL : calloc(count, item_size);
    nimgrade_forget(block);
    return block;
}

void nimgrade_copy_text(const nimgrade_value *value, char *into, long room) {
    long length = value->tag == 'T' ? value->count : 0;
    for (long at = 0; into && at < room; at++) {
        into[at] = at < length && at < room - 1 ? value->text[at] : 0;
    }
}

char *nimgrade_text(const nimgrade_value *value, long room) {
    room = room > value->count ? room : value->count + 1;
    char *text = nimgrade_block(value, room, 1);
    nimgrade_copy_text(value, text, room);
    return text;
}

/* A program that has kept the pointer then finds other bytes there, with or without the sanitizers. */
void nimgrade_take_back(const nimgrade_value *value, void *block, unsigned long item_size) {
    for (unsigned long at = 0; at < value->count * item_size; at++) {
        ((volatile char *)block)[at] = '?';
    }
    free(block);
}

static void put(unsigned long long number, int bytes) {
    if (written + bytes > LARGEST_PACKET) {
        syscall(SYS_kill, syscall(SYS_getpid), SIGXFSZ);
    }
    while (bytes--) {
        outbox[written++] = number >> 8 * bytes;
    }
}

void nimgrade_put_tag(char tag) {
    put(tag, 1);
}

void nimgrade_put_head(char tag, long count) {
    put(tag, 1);
    put(count > 0 ? count : 0, 4);
}

void nimgrade_put_truth(int truth) {
    put('B', 1);
    put(truth != 0, 1);
}

void nimgrade_put_integer(long long number) {
    put('I', 1);
    put(number, 8);
}

void nimgrade_put_real(double real) {
    union { double real; unsigned long long bits; } number = {real};
    put('F', 1);
    put(number.bits, 8);
}

void nimgrade_put_bytes(const char *bytes, long count) {
    nimgrade_put_head('T', count);
    for (long at = 0; at < count; at++) {
        put(bytes[at], 1);
    }
}

/* The sanitizers check what `snprintf` reads, as they would in the caller's own `printf`. */
void nimgrade_put_text(const char *text) {
    if (!text) {
        put('N', 1);
        return;
    }
    nimgrade_put_bytes(text, snprintf(NULL, 0, "%s", text));
    /* It may be the caller's to free. */
    nimgrade_forget((void *)text);
}

int nimgrade_put_object(const void *object) {
    if (!object || kept_slot < 0) {
        put(object ? 'O' : 'N', 1);
        return 0;
    }
    live_objects++;
    objects[kept_slot] = (void *)object;
    put('R', 1);
    put(kept_slot, 1);
    return 1;
}

void nimgrade_drop_object(void) {
    objects[own_slot] = NULL;
    live_objects--;
}

void nimgrade_begin_exception(void) {
    written = answer_start;
    has_thrown = 1;
}

static void begin_answer(void) {
    written = 5;
    nimgrade_put_head('L', 2);
    answer_start = written;
}

/* With the end of what has been printed, where any report of a sanitizer is. */
static void send_answer(void) {
    long end = syscall(SYS_lseek, 1, 0L, SEEK_END), start = end > MOST_PRINTED ? end - MOST_PRINTED : 0;
    nimgrade_put_bytes(printed, end > 0 ? syscall(SYS_pread64, 1, printed, end - start, start) : 0);
    if (end > 0) {
        syscall(SYS_ftruncate, 1, 0L);
    }
    long length = written;
    written = 0;
    nimgrade_put_head('V', length - 5);
    for (long sent = 0, count; sent < length; sent += count) {
        if ((count = syscall(SYS_write, ANSWERS, outbox + sent, length - sent)) <= 0) {
            leave();
        }
    }
}

static void answer(const nimgrade_value *request, int is_last, long micros) {
    const nimgrade_value *parts = request->items;
    struct itimerval limit = {{0, 0}, {micros / 1000000, micros % 1000000}};
    own_slot = parts[1].integer;
    kept_slot = parts[2].integer;
    begin_answer();
    syscall(SYS_setitimer, ITIMER_VIRTUAL, &limit, NULL);
    if (parts[0].integer == CHOOSE && nimgrade_choose) {
        nimgrade_choose(parts[3].items->integer);
        put('N', 1);
    } else if (own_slot >= 0 && !objects[own_slot]) {
        put('N', 1);
    } else {
        nimgrade_call(parts[0].integer, parts[3].items, own_slot < 0 ? NULL : objects[own_slot]);
    }
    fflush(stdout);
    if (is_last && !live_objects && !has_thrown) {
        nimgrade_report_leaks();
    }
    send_answer();
}

/* Until it is told that the sequence is over. */
static void serve(long micros) {
    nimgrade_value requests;
    while (receive_packet() == 'L') {
        values_used = 0;
        parse(&requests);
        for (long at = 0; at < requests.count; at++) {
            answer(requests.items + at, at + 1 == requests.count, micros);
        }
    }
}

/* The argument is the CPU time that one call may take, in microseconds. */
int main(int count, char **arguments) {
    volatile int *is_over = mmap(NULL, sizeof *is_over, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    long nothing = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDONLY);
    long screen = syscall(SYS_openat, AT_FDCWD, "nimgrade-printed", O_RDWR | O_CREAT | O_APPEND, 0600);
    syscall(SYS_unlinkat, AT_FDCWD, "nimgrade-printed", 0);
    const long copies[][2] = {{0, REQUESTS}, {1, ANSWERS}, {nothing, 0}, {screen, 1}, {screen, 2}};
    for (unsigned at = 0; at < sizeof copies / sizeof *copies; at++) {
        syscall(SYS_dup3, copies[at][0], copies[at][1], 0);
    }
    begin_answer();
    put('N', 1);
    send_answer();

    while (count > 1 && receive_packet()) {
        int status = 0;
        *is_over = 0;
        pid_t sequence = __fork();
        if (sequence == 0) {
            serve(strtol(arguments[1], NULL, 10));
            *is_over = 1;
            leave();
        }
        if (syscall(SYS_wait4, sequence, &status, 0, NULL) != sequence) {
            leave();
        }
        if (!*is_over) {
            begin_answer();
            nimgrade_put_integer(WIFSIGNALED(status) ? WTERMSIG(status) : 0);
            send_answer();
        }
    }
    leave();
}
