/* reference.h: the ways in which a user names a run. */
#ifndef BENCHDB_PLAN_REFERENCE_H
#define BENCHDB_PLAN_REFERENCE_H

#include <stdint.h>

#include "base/error.h"

struct run_reference {
    enum { REFERENCE_ID, REFERENCE_RECENT, REFERENCE_COMMIT, REFERENCE_LABEL } kind;
    int64_t number;        /* the id, or how many runs before the latest */
    char *name;            /* the revision or label, else NULL; the caller frees it */
    const char *benchmark; /* what follows the colon, inside the text; NULL for none */
};

/* Parses RUN or RUN:BENCHMARK. On failure there is nothing to free. */
bool parse_run_reference(const char *text, struct run_reference *reference, struct error *err);
/* Why a label could not be told from another kind of reference, or NULL if it can. */
const char *label_fault(const char *label);

#endif
