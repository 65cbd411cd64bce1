/* function_changes.h: how each function of one benchmark differs between two profiles. */
#ifndef BENCHDB_MODEL_FUNCTION_CHANGES_H
#define BENCHDB_MODEL_FUNCTION_CHANGES_H

#include "base/memory.h"

enum function_verdict { FUNCTION_WORSE, FUNCTION_BETTER, FUNCTION_MOVED, FUNCTION_SAME, FUNCTION_INCONCLUSIVE };

struct function_change {
    char *function, *object;
    bool is_in_program;     /* so its object needs no mention */
    double base, candidate; /* its own cost for one execution */
    double low, high;       /* the 95% interval of candidate - base; infinite if there is none */
    enum function_verdict verdict;
    char *moved_with; /* the function that took over some of its cost or gave it some, as by inlining; or NULL */
};

struct function_changes {
    char *benchmark, *unit;
    const struct profile *profiles[2];  /* good for as long as their runs are */
    ARRAY(struct function_change) list; /* those that are worse, then the others; the largest slowdown first */
    bool can_be_judged;                 /* each side has enough executions for an interval */
    bool is_settled;                    /* more executions would tell little more */
};

static inline bool function_is_named(const struct function_change *change)
{
    return change->verdict <= FUNCTION_MOVED;
}

const char *function_verdict_name(enum function_verdict verdict);
/* Accepts NULL. */
void function_changes_free(struct function_changes *changes);

#endif
