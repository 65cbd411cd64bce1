/* plan.h: which events each execution of a repetition counts. */
#ifndef BENCHDB_PLAN_PLAN_H
#define BENCHDB_PLAN_PLAN_H

#include <stdint.h>

#include "plan/events.h"

#define MAX_EXECUTIONS 1000000
#define MAX_GROUP_SIZE 100

/* Successive items of the expression that one execution counts. */
struct event_group {
    const struct event_item *items;
    size_t count;
    char *text;
};

struct plan {
    struct event_expression expression;
    ARRAY(struct event_group) groups; /* group_index is the index here plus 1 */
};

struct planned_execution {
    size_t side;
    const char *benchmark, *events;
    int group_index, repetition;
    bool warmup;
};

/* A group_size of 0 makes one group. Fails as bad input. Release with plan_free either way. */
bool plan_make(struct plan *plan, const char *events, size_t group_size, struct error *err);
void plan_free(struct plan *plan);

/* "point_estimate", "repeated", or one of the two "grouped_..._separate_executions". */
const char *plan_design(const struct plan *plan, int64_t repetitions);

#endif
