/* sparkline.h: a series in one line of text. */
#ifndef BENCHDB_OUTPUT_SPARKLINE_H
#define BENCHDB_OUTPUT_SPARKLINE_H

#include <stddef.h>

/* At most `width` characters, of which each shows the median of its values. The last value has one to itself.
 * The caller frees the text. */
char *sparkline(const double *values, size_t count, size_t width);
/* Which character shows values[index]. */
size_t sparkline_column(size_t index, size_t count, size_t width);

#endif
