/* outputs.h: divides the rows of a file into perf's outputs, each of which is one execution.
 *
 * A heading or a "# started on" line begins an output, and so does a clock that starts again. Without those, outputs
 * show as rows whose events repeat in the same order. */
#ifndef BENCHDB_FORMATS_PERF_OUTPUTS_H
#define BENCHDB_FORMATS_PERF_OUTPUTS_H

#include "formats/perf/counts.h"
#include "formats/perf/plain.h"
#include "formats/reader.h"

/* Start from {.import = ...}; release with perf_outputs_free. */
struct perf_outputs {
    struct import *import;
    struct perf_counts counts;
    struct buffer raw_rows;    /* the waiting rows' lines, each ended by '\n'; a row's mark is where its own starts */
    struct perf_output output; /* its execution is 0 until something is recorded */
    char *subject;             /* from the heading, or NULL */
    double start_time;
    double interval_s;    /* of the last row; 0 for none */
    bool has_intervals;   /* the output has had some */
    bool is_delimited;    /* the output's start was announced, so the next one's will be */
    bool was_interrupted; /* something else has been printed since the last row */
    bool command_line_said_all_cpus, has_noted_repeats;
    int signal; /* that ended the workload of the next output, or 0 */
};

/* Records what is waiting and ends the output. */
bool perf_outputs_end(struct perf_outputs *outputs, struct error *err);
bool perf_outputs_started_on(struct perf_outputs *outputs, const char *date, struct error *err);
/* perf has said that this signal ended its workload. */
bool perf_outputs_signalled(struct perf_outputs *outputs, int signal, struct error *err);
/* Takes over the heading's subject. */
bool perf_outputs_heading(struct perf_outputs *outputs, struct perf_heading *heading, struct error *err);
bool perf_outputs_add_row(struct perf_outputs *outputs, const struct perf_row *row, const struct buffer *line,
                          struct error *err);
/* Keeps a line as a raw row. The noise and running share of `row`, if not NULL, fill in for the last row's. */
void perf_outputs_add_remark(struct perf_outputs *outputs, const struct buffer *line, const struct perf_row *row);
/* `is_mean` says that the time sums up the runs of -r. */
bool perf_outputs_add_time(struct perf_outputs *outputs, const struct perf_time *time, bool is_mean, struct error *err);
void perf_outputs_free(struct perf_outputs *outputs);

#endif
