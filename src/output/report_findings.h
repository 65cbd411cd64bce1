/* report_findings.h: what was found in a history, for the report's page to draw. */
#ifndef BENCHDB_OUTPUT_REPORT_FINDINGS_H
#define BENCHDB_OUTPUT_REPORT_FINDINGS_H

#include "history/annotated.h"
#include "output/json.h"

/* Adds the changes, events, standings and caveats to the open object. `run_numbers` goes by the runs' order. */
void write_report_findings(struct json *json, const struct annotated_history *annotated, const size_t *run_numbers);

#endif
