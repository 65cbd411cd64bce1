/* A program whose time is known: verdicts_loop STEPS [SLOW_STEPS N] takes that many steps, or the second number in one
 * execution out of N. */
#include <stdint.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 4)
        return 2;
    int is_slow = argc == 4 && arc4random_uniform((uint32_t)strtoul(argv[3], NULL, 10)) == 0;
    uint64_t steps = strtoull(argv[1 + is_slow], NULL, 10), state = 1;
    for (uint64_t i = 0; i < steps; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
    }
    return state == 0; /* never, but the compiler cannot know */
}
