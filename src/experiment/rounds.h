/* pairing.h: measures several sides in turns until the verdict is clear. `ab` and `bisect` share it. */
#ifndef BENCHDB_PAIRING_H
#define BENCHDB_PAIRING_H

#include "cli/verdict_options.h"
#include "cli/measuring_options.h"

/* Start from pairing_defaults; release `measuring` with measuring_options_free. The command offers
 * measuring_option_group, pairing_option_group and judging_option_group. */
struct pairing_options {
    struct measuring_options measuring;
    struct judging_options judging;
    double max_time;
    int64_t seed;
};

struct pairing_options pairing_defaults(void);
/* --max-time and --seed. */
struct option_group pairing_option_group(struct pairing_options *options);

/* Records an open session, a run for each side, and judges the stored runs as `compare` would: comparisons[i] is side
 * i + 1 against side 0, and its `verdict` sums it up. Nothing is printed, and the verdicts are not stored yet: see
 * deliver_verdicts and store_verdicts. After an interruption, call->signal is set and the verdicts are those so far.
 * The comparisons start as {0}; release each with comparison_free, even after a failure. */
bool measure_paired(struct invocation *call, struct session *session, size_t side_count, struct store *store,
                    const struct pairing_options *options, struct comparison *comparisons, struct error *err);

#endif
