/* profile.h: a run's profiles, and how two runs' functions differ. */
#ifndef BENCHDB_OUTPUT_PROFILE_H
#define BENCHDB_OUTPUT_PROFILE_H

#include "model/comparison.h"
#include "model/function_changes.h"
#include "output/json.h"

/* As text or Markdown, after an empty line: the functions that cost most, for each profiled benchmark. */
void print_top_functions(FILE *out, enum format format, const struct run *run);
/* The member "functions", with the rows of the view `profiles`. Nothing for a run without a profile. */
void write_run_functions(struct json *json, const struct run *run);
/* A line "outer;inner WEIGHT" for each stack, in nanoseconds for a time. Fails if the run has no profile. */
bool write_folded_stacks(FILE *out, const struct run *run, struct error *err);

/* As text or Markdown, between empty lines. `benchmark` is NULL where there is only one. */
void print_function_changes(FILE *out, enum format format, const struct function_changes *changes,
                            const char *benchmark, char letter, bool every_row);
/* For each match that has them, or else the line that would find them. */
void print_where_it_changed(FILE *out, enum format format, const struct comparison *comparison, bool every_row);
/* An object for each function, in the array that is open. `side` may be NULL. */
void write_function_changes(struct json *json, const struct function_changes *changes, const char *side);

#endif
