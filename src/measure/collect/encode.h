/* encode.h: from an event's name to what perf_event_open takes. */
#ifndef BENCHDB_MEASURE_COLLECT_ENCODE_H
#define BENCHDB_MEASURE_COLLECT_ENCODE_H

#include "measure/collect/pmu.h"
#include "plan/events.h"

struct encoding {
    char *name; /* as perf prints it; the encodings of one event that share a name add up */
    char *unit;
    double scale;
    struct perf_event_attr attr;
    const struct pmu *pmu; /* NULL for generic events, unless the CPU is hybrid, and for tracepoints */
};

enum event_kind {
    EVENT_ENCODED,
    EVENT_DURATION, /* perf's tool events, which are clocks and not counters */
    EVENT_USER_TIME,
    EVENT_SYSTEM_TIME,
    EVENT_ABSENT,  /* a real event, of a PMU that this machine lacks */
    EVENT_HIDDEN,  /* a tracepoint, and tracefs may not be read */
    EVENT_UNKNOWN, /* a mistake, or one that only perf knows */
};

static inline bool is_tool_event(enum event_kind kind)
{
    return kind == EVENT_DURATION || kind == EVENT_USER_TIME || kind == EVENT_SYSTEM_TIME;
}

struct encoded_event {
    enum event_kind kind;
    char *text;      /* with the modifiers of its group that apply to each member */
    bool has_levels; /* it says which of user, kernel and hypervisor to count */
    ARRAY(struct encoding) encodings;
};

/* Release with encoded_event_free. */
struct encoded_event encode_event(const struct pmus *pmus, const struct event_item *item, const struct event *event);
void encoded_event_free(struct encoded_event *encoded);

/* "cycles" and "u" give "cycles:u"; "cycles:p" gives "cycles:pu", and "msr/tsc/" "msr/tsc/u". The caller frees it. */
char *with_modifiers(const char *name, const char *modifiers);
/* Appends the names that this machine knows, for suggestions. */
void known_event_names(const struct pmus *pmus, struct strings *names);

#endif
