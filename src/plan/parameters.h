/* parameters.h: a scan over every combination of some values. The last parameter changes fastest. */
#ifndef BENCHDB_PLAN_PARAMETERS_H
#define BENCHDB_PLAN_PARAMETERS_H

#include "base/names.h"

#define MAX_COMBINATIONS 100000

struct parameter {
    char *name;
    char *placeholder; /* "{name}" */
    struct name_set values;
};

struct scan {
    ARRAY(struct parameter) parameters;
    size_t combinations; /* 1 without parameters */
};

/* Each definition is "NAME=a,b,c", where an item may be a range, "1..8" or "0..1:0.25". Fails as bad input. Release
 * with scan_free either way. */
bool scan_parse(struct scan *scan, const struct strings *definitions, struct error *err);
void scan_free(struct scan *scan);

const char *scan_value(const struct scan *scan, size_t combination, size_t parameter);
/* The text with each {name} replaced; other braces stay. NULL stays NULL. The caller frees it. */
char *scan_fill(const struct scan *scan, size_t combination, const char *text);
/* Whether the text, which may be NULL, holds a placeholder. */
bool scan_affects(const struct scan *scan, const char *text);

#endif
