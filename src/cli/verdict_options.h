/* judging.h: what compare, ab and bisect share: their options, and the way from stored runs to a verdict. */
#ifndef BENCHDB_JUDGING_H
#define BENCHDB_JUDGING_H

#include "verdict/comparison.h"
#include "cli/database.h"

/* Start from judging_defaults. */
struct judging_options {
    struct comparison_settings settings;
    const char *fail_on;
    bool every_metric;
};

struct judging_options judging_defaults(void);
/* --metric, --direction and --threshold. */
struct option_group judging_option_group(struct judging_options *options);
/* --fail-on, --allow-missing and --all. Follow parse_options with check_gate_options. */
struct option_group gate_option_group(struct judging_options *options);
bool check_gate_options(struct judging_options *options, struct error *err);
/* Sets a bit for each verdict in a list with commas. A NULL list sets none. */
bool parse_fail_on(const char *list, unsigned *fail_on, struct error *err);

struct chosen_runs {
    struct run_ids ids;
    const char *benchmark; /* NULL for all; must outlive the comparison */
};

/* Loads the runs and what history they need, and judges them. Release with comparison_free, even after a failure. */
bool judge_stored_runs(struct store *store, const struct chosen_runs sides[SIDE_COUNT],
                       const struct comparison_settings *settings, struct comparison *comparison, struct error *err);

/* Stores the verdicts on the candidates of one base, where they are new and the file can be written. */
bool store_verdicts(struct store *store, const struct comparison *comparisons, size_t count, struct error *err);
/* Prints them, sets call->gate_tripped, and stores them. */
bool deliver_verdicts(struct invocation *call, struct store *store, const struct comparison *comparisons, size_t count,
                      const struct judging_options *options, struct error *err);

#endif
