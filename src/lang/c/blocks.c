/* In a build with the sanitizers: their options, and the blocks that are never freed. sanitised.rs is the other end.
   LeakSanitizer would need to trace the program, which the sandbox refuses. */
#if defined __linux__ && defined __GLIBC__
#define SLOTS 4096
#define PROBES 4
#define FRAMES 12
#define MOST_LEAKS 40

extern WEAK int __sanitizer_install_malloc_and_free_hooks(void (*made)(void *, size_t), void (*freed)(void *));
extern WEAK size_t __asan_get_alloc_stack(void *block, void **frames, size_t most, int *thread);
extern char __executable_start, __etext;

/* A block that finds no slot is not followed, so a leak can be missed but never made up. */
static void *blocks[SLOTS];
static int is_following, fills_with_zeros, has_called_exit;

const char *__asan_default_options(void) {
    return "detect_leaks=0:symbolize=0:color=never:print_legend=0:handle_abort=1:allocator_may_return_null=1:"
           "detect_stack_use_after_return=1:detect_odr_violation=0:max_malloc_fill_size=1048576:quarantine_size_mb=16";
}

const char *__ubsan_default_options(void) {
    return "print_stacktrace=1:symbolize=0:color=never";
}

static void replace_block(void *block, void *old, void *new) {
    size_t first = (size_t)block / 16 * 2654435761u;
    for (size_t at = first; at < first + PROBES; at++) {
        if (__sync_bool_compare_and_swap(&blocks[at % SLOTS], old, new)) {
            return;
        }
    }
}

static void note_block(void *block, size_t size) {
    for (size_t at = 0; fills_with_zeros && at < size; at++) {
        ((volatile char *)block)[at] = 0;
    }
    replace_block(block, NULL, block);
}

void nimgrade_forget(void *block) {
    replace_block(block, block, NULL);
}

__attribute__((constructor(102))) static void follow_blocks(void) {
    fills_with_zeros = getenv("NIMGRADE_ZEROS") != NULL;
    is_following = __sanitizer_install_malloc_and_free_hooks && __sanitizer_install_malloc_and_free_hooks(note_block, nimgrade_forget);
}

#ifdef __x86_64__
#include <signal.h>
#define HALT 0xf4
/* The place of the instruction pointer among a context's registers, and the code of a fault that has no address. */
#define POINTER_REGISTER 16
#define FROM_KERNEL 0x80
static struct sigaction sanitizers_own;

/* Where the sandbox lets a fork send itself no signal, `abort` ends in a forbidden instruction. That is no memory error. */
static void tell_abort_apart(int number, siginfo_t *info, void *context) {
    size_t at = ((size_t *)&((ucontext_t *)context)->uc_mcontext)[POINTER_REGISTER];
    if (info->si_code == FROM_KERNEL && at >> 47 == 0 && *(unsigned char *)at == HALT) {
        info->si_signo = number = SIGABRT;
    }
    sanitizers_own.sa_sigaction(number, info, context);
}

__attribute__((constructor(102))) static void watch_aborts(void) {
    if (__asan_get_alloc_stack && sigaction(SIGSEGV, NULL, &sanitizers_own) == 0 && sanitizers_own.sa_flags & SA_SIGINFO) {
        struct sigaction action = sanitizers_own;
        action.sa_sigaction = tell_abort_apart;
        sigaction(SIGSEGV, &action, NULL);
    }
}
#endif

/* A program that leaves by `exit` may still hold all that it has. */
#pragma weak __real_exit
extern void __real_exit(int status);
void __wrap_exit(int status) {
    has_called_exit = 1;
    __real_exit(status);
}

/* It runs after the destructors of the program's own globals. */
__attribute__((destructor(101))) void nimgrade_report_leaks(void) {
    for (int slot = 0, leaks = 0; is_following && !has_called_exit && slot < SLOTS && leaks < MOST_LEAKS; slot++) {
        char *frames[FRAMES], text[32 + 24 * FRAMES];
        int thread;
        size_t count = blocks[slot] ? __asan_get_alloc_stack(blocks[slot], (void **)frames, FRAMES, &thread) : 0;
        /* The library's own blocks, such as the buffer of a stream, are not the program's to free. */
        if (count > 1 && frames[1] >= &__executable_start && frames[1] < &__etext) {
            int length = sprintf(text, "\033_leak");
            for (size_t at = 1; at < count; at++) {
                length += sprintf(text + length, " %p", frames[at]);
            }
            length += sprintf(text + length, "\033\\");
            syscall(SYS_write, 2, text, length);
            leaks++;
        }
    }
}
#endif
