/* metric.h: what a value means. */
#ifndef BENCHDB_METRIC_H
#define BENCHDB_METRIC_H

#include <stdbool.h>

enum direction { DIRECTION_LOWER, DIRECTION_HIGHER, DIRECTION_NONE }; /* which way is better */

struct metric {
    const char *name;
    const char *unit; /* a base unit: "s", "B", "J", "" for a count, "B/s", ... */
    enum direction direction;
};

extern const struct metric metric_wall_time, metric_user_time, metric_system_time, metric_max_rss;

/* What a user may choose: the names of the first two, and a NULL. */
extern const char *const direction_choices[];

/* "lower", "higher" or "none", as the file spells them. */
const char *direction_name(enum direction direction);
bool direction_parse(const char *name, enum direction *direction);

/* Whether name is `bare` itself or `bare` with perf's modifiers, as "instructions:u" is. */
bool metric_is_variant(const char *name, const char *bare);

#endif
