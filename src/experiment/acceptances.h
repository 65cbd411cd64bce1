/* acceptances.h: which slowdowns the `accept` lines of a suite file let through a gate.
 *
 * A line is spent by the change that adds it: it holds only against a commit whose file lacks it. */
#ifndef BENCHDB_EXPERIMENT_ACCEPTANCES_H
#define BENCHDB_EXPERIMENT_ACCEPTANCES_H

#include "history/annotated.h"
#include "model/comparison.h"

/* Gives each accepted result a caveat, and decides the gate without them. */
void accept_results(const char *suite_path, struct comparison *comparison);
/* Removes the accepted change points, with a message for each. Each line of HEAD's file takes, in each series, the
 * latest slowdown that fits it and starts from a commit without it. */
void accept_change_points(const char *suite_path, struct annotated_history *annotated, struct strings *messages);

#endif
