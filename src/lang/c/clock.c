/* Linked into every C and C++ submission: seeded chance, a seeded clock, and pauses that only move it.
   Each function is weak, so a student's own function or variable of the same name wins. */
#ifndef _WIN32
#include <pthread.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

#include "files.c"
#include "forks.c"
#include "blocks.c"

#define MILLION 1000000LL
/* A longer pause is a hang, and is really made. */
#define LONGEST_PAUSE (100 * MILLION)

#define HOUR (3600 * MILLION)
#define DAY (24 * HOUR)

/* As Invocation::LEANING_SEEDS. */
#define LEANING_SEEDS (10 * MILLION)

/* In microseconds. */
static long long began, passed, skipped, real_pauses;
static unsigned long long chance, leaning, mixed;
static pthread_t first_thread;
static pid_t first_process;

static long long real_now(void) {
    struct timespec now;
#ifdef __GLIBC__
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &now);
#else
    clock_gettime(CLOCK_REALTIME, &now);
#endif
    return now.tv_sec * MILLION + now.tv_nsec / 1000;
}

/* First, since a C++ program may seed a global generator. */
__attribute__((constructor(101))) static void begin(void) {
    /* lang/forks.rs describes these variables. */
    char *seed = getenv("NIMGRADE_SEED"), *pauses = getenv("NIMGRADE_REAL_PAUSES");
    serve_forks(seed);
    unsigned long long number = seed ? strtoull(seed, NULL, 10) : 0;
    chance = mixed = (number + 1) * 0x9e3779b97f4a7c15ULL;
    leaning = number / LEANING_SEEDS;
    real_pauses = pauses ? strtoull(pauses, NULL, 10) * 1000 : 0;
    /* Whole seconds must differ from run to run, so even the real time is only right to the hour.
       A run starts early enough to end within that hour or day. */
    long long span = getenv("NIMGRADE_REAL_TIME") ? HOUR : DAY;
    began = real_now() / span * span + (long long)((mixed >> 16) % (span / 12 * 11));
    first_thread = pthread_self();
    first_process = getpid();
}

/* In microseconds. Each look takes some, so that a loop that waits for the clock ends. */
static long long now(void) {
    passed += 137;
    return began + passed;
}

/* Other threads and processes keep time in the background, so their pauses are real. */
static int pause_for(long long micros) {
    if (micros < LONGEST_PAUSE && getpid() == first_process && pthread_equal(pthread_self(), first_thread)) {
        long long made = micros < real_pauses ? micros : real_pauses;
        passed += micros;
        skipped += micros - made;
        real_pauses -= made;
        micros = made;
    }
    /* Not `select`, which is a likely name for a student's own function. */
    struct timespec wait = {micros / MILLION, micros % MILLION * 1000};
    return micros > 0 ? pselect(0, NULL, NULL, NULL, &wait, NULL) : 0;
}

WEAK time_t time(time_t *also) {
    time_t seconds = now() / MILLION;
    return also ? (*also = seconds) : seconds;
}

WEAK clock_t clock(void) {
    return (now() - began + began % 1000) * CLOCKS_PER_SEC / MILLION;
}

WEAK int gettimeofday(struct timeval *into, void *zone) {
    long long micros = now();
    (void)zone;
    into->tv_sec = micros / MILLION;
    into->tv_usec = micros % MILLION;
    return 0;
}

WEAK unsigned sleep(unsigned seconds) {
    pause_for(seconds * MILLION);
    return 0;
}

WEAK int usleep(useconds_t micros) {
    return pause_for(micros);
}

WEAK int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    return pause_for(length->tv_sec * MILLION + length->tv_nsec / 1000);
}

static unsigned draw(void) {
    chance = chance * 6364136223846793005ULL + 1442695040888963407ULL;
    return chance >> 32;
}

/* std::random_device in gcc's library. */
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    (void)device;
    return draw();
}

#ifdef __GLIBC__
WEAK int clock_gettime(clockid_t which, struct timespec *into) {
    int failed = syscall(SYS_clock_gettime, which, into);
    long long micros = which == CLOCK_REALTIME ? now() : into->tv_sec * MILLION + into->tv_nsec / 1000 + skipped;
    into->tv_sec = micros / MILLION;
    into->tv_nsec = micros % MILLION * 1000;
    return failed;
}

#endif

/* The linker points the program's calls here, and leaves the library's own functions as they are. */
#ifdef __linux__
extern int __real_rand(void);
extern void __real_srand(unsigned seed);

/* A seed that was taken from the clock then follows the run's own, on every day. */
void __wrap_srand(unsigned seed) {
    long long seconds = (long long)seed - began / MILLION;
    int is_from_clock = seconds >= 0 && seconds < DAY / MILLION;
    __real_srand(is_from_clock ? (unsigned)((mixed >> 33) + seconds) : seed);
}

/* A leaning run gives the lowest or highest remainder for most divisors: one at or just below a multiple of them all. */
int __wrap_rand(void) {
    static const int factors[] = {17, 19, 23, 29, 31, 41, 61, 101, 595};
    if ((leaning != 1 && leaning != 2) || draw() % 4 == 0) {
        return __real_rand();
    }
    return 3603600 * factors[draw() % (sizeof factors / sizeof *factors)] - (leaning == 2);
}
#endif
#endif
