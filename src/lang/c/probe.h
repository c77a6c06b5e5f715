/* Comes before each file of a probed copy of a submission. lang/probe/ writes the calls, and reads the marks.
   It includes nothing, so it hides no name of the student's. */
#ifndef NIMGRADE_FULL_TANK
#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif
#define NIMGRADE_FULL_TANK 20000

void *nimgrade_open(const char *, const char *) __asm__("fopen");
int nimgrade_read(void *, const char *, ...) __asm__("fscanf");
int nimgrade_close(void *) __asm__("fclose");
int nimgrade_flush(void *) __asm__("fflush");
void nimgrade_exit(int) __asm__("exit");
void *nimgrade_signal(int, void (*)(int)) __asm__("signal");

/* Weak, so that all files share them. */
__attribute__((weak)) int nimgrade_choice = -1, nimgrade_fuel = NIMGRADE_FULL_TANK, nimgrade_tests = 0;

__attribute__((weak)) void nimgrade_choose(int choice) {
    nimgrade_choice = choice;
    nimgrade_fuel = NIMGRADE_FULL_TANK;
    nimgrade_tests = 0;
}

/* A run that a signal ends would cost the copy its host. */
static inline void nimgrade_crashed(int number) {
    __builtin_printf("\033_ps%d\033\\", number);
    nimgrade_exit(0);
}

static inline int nimgrade_on(int edit) {
    if (nimgrade_choice < 0) {
        enum { NIMGRADE_SIGABRT = 6, NIMGRADE_SIGFPE = 8, NIMGRADE_SIGSEGV = 11 };
        void *file = nimgrade_open("nimgrade-choice", "r");
        nimgrade_signal(NIMGRADE_SIGABRT, nimgrade_crashed);
        nimgrade_signal(NIMGRADE_SIGFPE, nimgrade_crashed);
        nimgrade_signal(NIMGRADE_SIGSEGV, nimgrade_crashed);
        nimgrade_choice = 0;
        if (file) {
            nimgrade_read(file, "%d", &nimgrade_choice);
            nimgrade_close(file);
        }
    }
    return nimgrade_choice == edit;
}

static inline void nimgrade_turn(void) {
    nimgrade_on(0);
    if (--nimgrade_fuel == 0) {
        __builtin_printf("\033_px0\033\\");
        nimgrade_exit(0);
    }
}

#define nimgrade_mark(...) (nimgrade_turn(), nimgrade_turn(), __builtin_printf(__VA_ARGS__))

static inline int nimgrade_at(int site) {
    nimgrade_mark("\033_pa%d\033\\", site);
    /* A crash must lose no mark. */
    nimgrade_flush(0);
    return site;
}

/* The choice is the number of the one test that is to come out the other way. */
static inline int nimgrade_tested(int site, int outcome) {
    int taken = outcome != nimgrade_on(++nimgrade_tests);
    nimgrade_mark("\033_p%c%d\033\\", taken ? 't' : 'f', site);
    return taken;
}

#define nimgrade_test(at, ...) __extension__({ int nimgrade_site = at; nimgrade_tested(nimgrade_site, __VA_ARGS__ ? 1 : 0); })

#define NIMGRADE_SHOW(name, type, format) \
    static inline void nimgrade_show_##name(int label, const volatile void *value) { \
        nimgrade_mark("\033_pv%d=" format "\033\\", label, *(type *)value); \
    }
NIMGRADE_SHOW(int, int, "%d")
NIMGRADE_SHOW(long, long, "%ld")
NIMGRADE_SHOW(size, unsigned long, "%lu")
NIMGRADE_SHOW(float, float, "%g")
NIMGRADE_SHOW(double, double, "%g")
static inline void nimgrade_show_nothing(int label, const volatile void *value) {}

#ifdef __cplusplus
}
template <class Type> inline const Type &nimgrade_see(int, const Type &value) { return value; }
inline int nimgrade_see(int label, int value) { nimgrade_show_int(label, &value); return value; }
inline long nimgrade_see(int label, long value) { nimgrade_show_long(label, &value); return value; }
inline unsigned long nimgrade_see(int label, unsigned long value) { nimgrade_show_size(label, &value); return value; }
inline double nimgrade_see(int label, double value) { nimgrade_show_double(label, &value); return value; }
#else
#define nimgrade_see(label, ...) __extension__({ \
    __auto_type nimgrade_seen = (0, __VA_ARGS__); \
    _Generic(nimgrade_seen, int: nimgrade_show_int, long: nimgrade_show_long, unsigned long: nimgrade_show_size, \
        float: nimgrade_show_float, double: nimgrade_show_double, default: nimgrade_show_nothing)(label, &nimgrade_seen); \
    nimgrade_seen; })
#endif
#endif
