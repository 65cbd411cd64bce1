/* gate.h: `changes --fail-on`. */
#ifndef BENCHDB_HISTORY_GATE_H
#define BENCHDB_HISTORY_GATE_H

#include "history/annotated.h"

struct history_gate {
    bool strict;    /* also trips on whatever it cannot be sure of */
    bool has_start; /* only the runs after some point are recent */
};

/* Whether the gate trips. Appends what there is to say either way. */
bool history_gate_trips(const struct annotated_history *annotated, struct history_gate rules, struct strings *messages);

#endif
