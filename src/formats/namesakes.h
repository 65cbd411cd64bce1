/* namesakes.h: keeps apart the benchmarks that only share a name, whose values must never be averaged. */
#ifndef BENCHDB_FORMATS_NAMESAKES_H
#define BENCHDB_FORMATS_NAMESAKES_H

#include "base/buffer.h"
#include "base/names.h"

/* Start from {0}; release with namesakes_free, after which it may be used again. */
struct namesakes {
    struct name_set given;  /* the names handed out */
    struct name_set owners; /* "name\nidentity" */
    ARRAY(size_t) names;    /* each owner's, in `given` */
    ARRAY(size_t) copies;   /* for each of `given`, the last number that was put after it */
    struct buffer text;
};

/* The first to ask for a name gets it. Another gets "NAME (LABEL)" or, without a label, "NAME #2". An identity gets the
 * same answer each time, and a NULL identity is always another. Valid until namesakes_free. */
const char *namesakes_name(struct namesakes *namesakes, const char *name, const char *identity, const char *label);
void namesakes_free(struct namesakes *namesakes);

#endif
