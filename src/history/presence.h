/* presence.h: whether a series is still being measured. Time is counted in measured commits; a run without a commit
 * counts as one. */
#ifndef BENCHDB_HISTORY_PRESENCE_H
#define BENCHDB_HISTORY_PRESENCE_H

#include "model/history.h"

struct run_place {
    size_t on_branch;          /* the number of its commit among those measured on its branch, from 1 */
    bool is_newest;            /* no later commit of its branch was measured */
    bool is_newest_on_machine; /* nor on its machine */
    bool is_retired;           /* its machine has long stopped measuring its branch */
};

struct series_presence {
    const struct run *missed; /* where it has vanished: a run of the first commit that should have had it; or NULL */
    bool is_retired;          /* it, or its machine, has long been gone */
};

/* Release with presence_free. */
struct presence {
    struct run_place *runs;         /* by order; all 0 for a run that is not mainline or was not selected */
    struct series_presence *series; /* one for each */
};

struct presence presence_of(const struct history *history);
void presence_free(struct presence *presence);

#endif
