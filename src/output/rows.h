/* rows.h: the store's rows in the output formats. Each function closes the rows that it is given. */
#ifndef BENCHDB_OUTPUT_ROWS_H
#define BENCHDB_OUTPUT_ROWS_H

#include "output/json.h"
#include "store/rows.h"

/* Every column. For people, values are scaled by a column `unit`, and times are dates. */
bool print_rows(struct rows *rows, FILE *out, enum format format, struct error *err);

/* ROWS_RECENT_RUNS as text or Markdown on stdout, and how many there were. */
bool print_run_list(struct rows *runs, enum format format, int64_t *count, struct error *err);
/* The current row's columns from `first` on, as members of the open object. Leaves the rows open. */
void json_columns(struct json *json, const struct rows *rows, size_t first);
/* An array of objects. */
bool json_rows(struct json *json, const char *key, struct rows *rows, struct error *err);

#endif
