/* unit.h: the units that tools print, as base units. */
#ifndef BENCHDB_FORMATS_UNIT_H
#define BENCHDB_FORMATS_UNIT_H

#include "model/metric.h"

enum { UNIT_SIZE = 64 };

struct unit {
    char base[UNIT_SIZE];
    double multiplier, divisor; /* apart, since 1e-9 is not exact and 1e9 is */
    enum direction direction;   /* lower for time, size and energy; higher for a rate; else none */
    bool is_known;
};

/* "us/op" gives s, "MiB" B, "ops/ms" ops/s. An unknown unit is its own base. */
struct unit unit_parse(const char *text);
bool unit_is_time(const struct unit *unit);

static inline double unit_to_base(const struct unit *unit, double value)
{
    return value * unit->multiplier / unit->divisor;
}

#endif
