/* loop ITERATIONS: executes exactly two instructions in each. */
#include <stdlib.h>

int main(int argc, char **argv)
{
    unsigned long left = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
#ifdef __aarch64__
    __asm__ volatile("1: subs %0, %0, #1\n bne 1b" : "+r"(left) : : "cc");
#else
    __asm__ volatile("1: dec %0\n jnz 1b" : "+r"(left) : : "cc");
#endif
    return 0;
}
