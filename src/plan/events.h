/* events.h: perf's event expressions, taken apart. Only the grammar is checked here, not the names. */
#ifndef BENCHDB_PLAN_EVENTS_H
#define BENCHDB_PLAN_EVENTS_H

#include "base/memory.h"

#define DEFAULT_EVENTS "page-faults,{cycles,instructions,task-clock},{branches,branch-misses}"
#define ENERGY_EVENTS "duration_time,power/energy-pkg/"
#define MAX_EXPRESSION_BYTES (64 << 10)

struct event {
    char *text;      /* as asked for: "cycles:u", "cpu/event=0x3c/k" */
    char *name;      /* "cycles", "sched:sched_switch"; of pmu/terms/, the PMU */
    char *terms;     /* what stands between the slashes, or NULL */
    char *modifiers; /* its own, without the group's; may be empty */
};

/* What stands between top-level commas: one event, or a {...} kernel group. */
struct event_item {
    char *text;
    bool is_group;
    bool weak;       /* a group that may be broken up if it does not fit */
    char *modifiers; /* the group's; may be empty */
    ARRAY(struct event) events;
};

struct event_expression {
    char *text; /* without white space */
    ARRAY(struct event_item) items;
    size_t strong_group_count, weak_group_count;
    size_t grouped_event_count; /* events inside kernel groups */
};

/* Fails as bad input, leaving nothing to release. Otherwise release with event_expression_free. */
bool event_expression_parse(const char *text, struct event_expression *expression, struct error *err);
void event_expression_free(struct event_expression *expression);

/* "ungrouped", "strong_kernel_groups", "weak_kernel_groups" or "mixed_kernel_groups". */
const char *event_expression_schedule(const struct event_expression *expression);

#endif
