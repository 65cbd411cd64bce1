/* advice.h: the line to type to measure the two sides of a matched comparison in turns. Each function returns NULL
 * where it knows no line that would measure the same things. `more` is further options, each after a space. The caller
 * frees the line. */
#ifndef BENCHDB_EXPERIMENT_ADVICE_H
#define BENCHDB_EXPERIMENT_ADVICE_H

#include "model/comparison.h"
#include "store/store.h"

/* Of the two commands if their files are as they were, or else of the two commits. */
char *ab_line(struct store *store, const struct comparison *comparison, const char *more);
/* `compare --rerun` if that would be accepted, or else the above. */
char *line_to_measure_again(struct store *store, const struct comparison *comparison, const char *more);

#endif
