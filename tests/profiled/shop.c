/* A program to profile. Each test compiles it with the amounts of work, and the ways of doing it, that it needs. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef PACKING
#define PACKING 1
#endif
#ifndef EVERYTHING
#define EVERYTHING 1
#endif
#ifndef WEIGHING
#define WEIGHING noinline /* or always_inline */
#endif

/* Each step waits for the last, so the time is the same wherever the loop lands in memory. */
#define WORK(amount, salt)                                      \
    for (long i = 0; i < (amount)*EVERYTHING * 1000000L; i++) { \
        state = state * state + (salt);                         \
        __asm__ volatile("" : "+r"(state));                     \
    }

#define STEP(name, amount, salt)                                       \
    __attribute__((noinline)) unsigned long name(unsigned long state); \
    unsigned long name(unsigned long state)                            \
    {                                                                  \
        WORK(amount, salt)                                             \
        return state;                                                  \
    }

STEP(pick, 4, 1)
STEP(pack, 2 * PACKING, 3)
STEP(label, 2, 5)
STEP(bill, 1, 7)

/* gcc makes a copy of this for its constant argument, and gives that a suffix. */
static __attribute__((WEIGHING)) unsigned long weigh(unsigned long state, long amount)
{
    WORK(amount, 9)
    return state;
}

__attribute__((noinline)) static unsigned long ship(unsigned long state)
{
    WORK(1, 11)
    return weigh(state, 3) + 1;
}

__attribute__((noinline)) static void *serve(void *state)
{
    return (char *)state + ship(bill(label(pack(pick((unsigned long)state))))) % 2;
}

int main(int count, char **words)
{
    const char *how = count > 1 ? words[1] : "";
    pthread_t thread;
    if (strcmp(how, "thread") == 0)
        return pthread_create(&thread, NULL, serve, NULL) || pthread_join(thread, NULL);
    if (strcmp(how, "fork") == 0 && fork() != 0)
        return wait(NULL) < 0;
    if (strcmp(how, "library") == 0) {
        unsigned long (*step)(unsigned long);
        *(void **)&step = dlsym(dlopen(words[2], RTLD_NOW), "pick");
        return step(count) == 1;
    }
    if (strcmp(how, "sleep") == 0)
        usleep(40000);
    for (int i = 0; strcmp(how, "kernel") == 0 && i < 8; i++) {
        static char bytes[1 << 20];
        syscall(SYS_getrandom, bytes, sizeof bytes, 0);
    }
    return serve(words) == NULL;
}
