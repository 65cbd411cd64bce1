/* report.h: the HTML report, one file that needs nothing else. assets/report_data.js reads the data written here. */
#ifndef BENCHDB_OUTPUT_REPORT_H
#define BENCHDB_OUTPUT_REPORT_H

#include "model/comparison.h"
#include "output/change_point.h"

struct report {
    const char *title;
    double time; /* when it was made, in Unix seconds */
    const struct annotated_history *annotated;
    const struct comparisons *comparisons; /* newest first */
    bool has_older_comparisons;
    const struct profiled_runs *profiled;
};

/* Write errors stay on the stream. */
void write_report(FILE *out, const struct report *report);

#endif
