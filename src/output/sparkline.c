#include "output/sparkline.h"

#include <math.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "stats/describe.h"

/* The full height stands for at least this share of the level, so that a steady series looks steady. */
#define LEAST_RANGE 0.05

size_t sparkline_column(size_t index, size_t count, size_t width)
{
    return count <= width ? index : index * (width - 1) / (count - 1);
}

char *sparkline(const double *values, size_t count, size_t width)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    double *heights = xcalloc(width, sizeof *heights), low = INFINITY, high = -INFINITY;
    size_t columns = 0;
    for (size_t from = 0, to = 0; from < count; from = to, columns++) {
        while (to < count && sparkline_column(to, count, width) == columns)
            to++;
        heights[columns] = median_of(values + from, to - from);
        low = fmin(low, heights[columns]);
        high = fmax(high, heights[columns]);
    }
    double range = fmax(high - low, LEAST_RANGE * fabs(low));
    struct buffer line = {0};
    for (size_t i = 0; i < columns; i++) {
        double share = (heights[i] - low) / range;
        buffer_add_text(&line, bars[share > 0 ? lround(share * 7) : 0]);
    }
    free(heights);
    return buffer_take(&line);
}
