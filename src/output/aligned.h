/* aligned.h: the text form of a table, in columns. */
#ifndef BENCHDB_OUTPUT_ALIGNED_H
#define BENCHDB_OUTPUT_ALIGNED_H

#include "output/style.h"

struct aligned;

struct aligned *aligned_open(FILE *out);
void aligned_add_column(struct aligned *aligned, const char *title, bool right, bool shrinks);
/* Cells fill each row from the left. */
void aligned_add_cell(struct aligned *aligned, const char *text, enum style style);
/* Prints the rest, or nothing if there were no rows, and releases it. */
void aligned_close(struct aligned *aligned);

#endif
