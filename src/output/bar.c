#include "output/bar.h"

#include <math.h>
#include <string.h>

enum { BAR_CELLS = 10, EIGHTHS = 8 };

struct number_text bar_text(double share)
{
    static const char *const blocks[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    struct number_text bar = {0};
    char *end = bar.text;
    for (long left = share > 0 ? lround(fmax(1, fmin(share, 1) * BAR_CELLS * EIGHTHS)) : 0; left > 0; left -= EIGHTHS)
        end = mempcpy(end, blocks[left < EIGHTHS ? left : EIGHTHS], strlen(blocks[EIGHTHS]));
    return bar;
}
