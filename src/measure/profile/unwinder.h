/* unwinder.h: finds the callers in a copy of a thread's registers and stack. It needs no frame pointers. */
#ifndef BENCHDB_MEASURE_PROFILE_UNWINDER_H
#define BENCHDB_MEASURE_PROFILE_UNWINDER_H

#include "measure/profile/processes.h"

/* The registers to ask the kernel for, and where the important ones are among those that it then gives. */
#if defined(__x86_64__)
#define SAMPLED_REGISTERS 0xff01ffULL
enum { REGISTER_SP = 7, REGISTER_PC = 8, REGISTER_COUNT = 17 };
#elif defined(__aarch64__)
#define SAMPLED_REGISTERS 0x1ffffffffULL
enum { REGISTER_SP = 31, REGISTER_PC = 32, REGISTER_COUNT = 33 };
#else
#define SAMPLED_REGISTERS 0ULL /* profiles have no callers here */
enum { REGISTER_SP, REGISTER_PC, REGISTER_COUNT };
#endif

#define MOST_CALLERS 200

struct thread_copy {
    const uint64_t *registers;
    const char *stack; /* from the stack pointer up */
    size_t stack_size;
};

struct unwinder {
    struct objects *objects;
    const struct process *process;
    struct thread_copy thread;

    uint64_t addresses[MOST_CALLERS]; /* innermost first, as process_translate gives them */
    size_t depth;
    bool is_cut; /* the outermost callers are missing */
};

/* Must stay where it is for as long as the objects live. */
void unwinder_init(struct unwinder *unwinder, struct objects *objects);
void unwind(struct unwinder *unwinder, const struct process *process, struct thread_copy thread);

#endif
