/* report.h: the HTML report, one file that needs nothing else. assets/report_data.js reads the data written here. */
#ifndef BENCHDB_REPORT_H
#define BENCHDB_REPORT_H

#include "history/annotated.h"
#include "model/comparison.h"

struct report {
    const char *title;
    double time; /* when it was made, in Unix seconds */
    const struct survey *survey;
    const struct past_comparisons *comparisons;
};

/* Write errors stay on the stream. */
void write_report(FILE *out, const struct report *report);

#endif
