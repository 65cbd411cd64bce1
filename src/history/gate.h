/* history_gate.h: `changes --fail-on`. */
#ifndef BENCHDB_HISTORY_GATE_H
#define BENCHDB_HISTORY_GATE_H

#include "cli/history_options.h"

/* Whether the gate trips; the reasons go to stderr. A strict gate also trips on whatever it cannot be sure of. */
bool history_gate_trips(const struct survey *survey, const struct survey_options *options, bool strict);

#endif
