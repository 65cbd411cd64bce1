/* gate.h: `changes --fail-on`. */
#ifndef BENCHDB_HISTORY_GATE_H
#define BENCHDB_HISTORY_GATE_H

#include "history/annotated.h"

struct history_gate {
    bool strict;             /* also trips on whatever it cannot be sure of */
    bool has_start;          /* only the runs after some point are recent */
    const char *checked_out; /* the branch to judge if it has runs; else, or if NULL, the one measured last */
};

enum gate_outcome { GATE_PASSED, GATE_TRIPPED, GATE_CANNOT_JUDGE };

/* The history must have been read with its attempts. Appends what there is to say, whatever the outcome. */
enum gate_outcome history_gate_judge(const struct annotated_history *annotated, struct history_gate rules,
                                     struct strings *messages);

#endif
