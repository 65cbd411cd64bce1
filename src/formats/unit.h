/* unit.h: the units that tools print, as base units. */
#ifndef BENCHDB_FORMATS_UNIT_H
#define BENCHDB_FORMATS_UNIT_H

#include "model/metric.h"

enum { UNIT_SIZE = 64 };

/* "k" or "K", "Mi", "u" and the like. */
struct si_prefix {
    size_t length; /* 0 for none */
    int power;     /* of 1000, or of 1024; below 0 for a fraction */
    bool is_binary;
};

/* The prefix that the text starts with, whatever follows it. */
struct si_prefix si_prefix_parse(const char *text);
double si_prefix_apply(struct si_prefix prefix, double value);

struct unit {
    char base[UNIT_SIZE];
    double multiplier, divisor; /* apart, since 1e-9 is not exact and 1e9 is */
    enum direction direction;   /* lower for time, size and energy; higher for a rate; else none */
    bool is_known;
    struct si_prefix multiple; /* the part of the multiplier that a prefix gave, as in "MB/s" */
};

/* "us/op" gives s, "MiB" and "Kbytes" B, "Mbps" bits/s, "ops/ms" and "k ops/s" ops/s. An unknown unit is its own base.
 */
struct unit unit_parse(const char *text);
bool unit_is_time(const struct unit *unit);
bool unit_is_size(const struct unit *unit);

static inline double unit_to_base(const struct unit *unit, double value)
{
    return value * unit->multiplier / unit->divisor;
}

#endif
