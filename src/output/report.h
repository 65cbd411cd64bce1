/* report.h: the HTML report, one file that needs nothing else. assets/report_data.js reads the data written here. */
#ifndef BENCHDB_OUTPUT_REPORT_H
#define BENCHDB_OUTPUT_REPORT_H

#include "model/newest_result.h"
#include "model/ranking.h"
#include "output/change_point.h"

struct report {
    const char *title;
    double time; /* when it was made, in Unix seconds */
    const struct annotated_history *annotated;
    const struct newest_result *newest;    /* one for each series */
    const struct strings *filters;         /* the options that left something out, as typed */
    const struct comparisons *comparisons; /* newest first */
    const struct rankings *rankings;
    bool has_older_comparisons;
    const struct profiled_runs *profiled;
};

/* Write errors stay on the stream. */
void write_report(FILE *out, const struct report *report);

#endif
