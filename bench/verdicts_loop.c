/* A program whose time is known: verdicts_loop STEPS [N] takes that many steps, and three times as many in one
 * execution out of N. */
#include <stdint.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    uint64_t steps = strtoull(argv[1], NULL, 10), state = 1;
    if (argc > 2 && arc4random_uniform((uint32_t)strtoul(argv[2], NULL, 10)) == 0)
        steps *= 3;
    for (uint64_t i = 0; i < steps; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
    }
    return state == 0; /* never, but the compiler cannot know */
}
