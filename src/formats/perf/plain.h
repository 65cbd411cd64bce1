/* plain.h: the lines of perf stat's default output, which is meant for people:
 *
 *     [time] [scope [cpus]] value [unit] event [cgroup] [# metric] [( +- noise% )] [(running%)] */
#ifndef BENCHDB_FORMATS_PERF_PLAIN_H
#define BENCHDB_FORMATS_PERF_PLAIN_H

#include "formats/perf/row.h"
#include "formats/text.h"

/* Start from {0}; release with perf_plain_free. */
struct perf_plain {
    struct buffer scope, number, names, event;
    struct words words;
    bool has_indented_rows; /* as perf prints them; a paste may have lost that */
};

/* Outside a block, which a heading opens, only a line that can hardly be anything else is a row. A metric line may
 * carry the noise and the running share of the row above it. */
enum perf_line perf_plain_parse(struct perf_plain *plain, const char *line, bool in_block, struct perf_row *row);
void perf_plain_free(struct perf_plain *plain);

#define PERF_HEADING "Performance counter stats for "

struct perf_heading {
    char *subject; /* the command, or what else was counted; the caller frees it */
    int64_t runs;  /* 0 without -r */
    bool is_command, is_system_wide;
};

/* Reads what follows PERF_HEADING. Fails if it does not end as a heading does; a command may have several lines. */
bool perf_plain_heading(const char *text, struct perf_heading *heading);

struct perf_time {
    const struct metric *metric;
    double seconds;
    double standard_error; /* NaN for none */
};

/* Reads "1.5 [+- 0.1] seconds time elapsed", "... seconds user" or "... seconds sys". */
bool perf_plain_footer(const char *line, struct perf_time *time);
/* Reads a run's time from the list that --table adds: "5.189 (-0.293) ###". */
bool perf_plain_table_line(const char *line, double *seconds);

#endif
