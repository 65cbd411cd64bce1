/* spin.h: exactly two instructions in each iteration. */
#ifndef BENCHDB_SPIN_H
#define BENCHDB_SPIN_H

static inline void spin(unsigned long left)
{
#ifdef __aarch64__
    __asm__ volatile("1: subs %0, %0, #1\n bne 1b" : "+r"(left) : : "cc");
#else
    __asm__ volatile("1: dec %0\n jnz 1b" : "+r"(left) : : "cc");
#endif
}

#endif
