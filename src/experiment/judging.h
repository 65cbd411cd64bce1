/* judging.h: the way from stored runs to a verdict, and from there to the user and the file. */
#ifndef BENCHDB_EXPERIMENT_JUDGING_H
#define BENCHDB_EXPERIMENT_JUDGING_H

#include "experiment/references.h"
#include "model/comparison.h"
#include "output/style.h"

/* For a comparison that has its sides. */
bool match_with_histories(struct store *store, struct comparison *comparison, struct error *err);
/* Reads the runs and what history they need, and appends their comparison. */
bool judge_stored_runs(struct store *store, const struct chosen_runs sides[SIDE_COUNT],
                       const struct comparison_settings *settings, struct comparisons *comparisons, struct error *err);

/* Stores the verdicts on the candidates of one base, where they are new and the file can be written. */
bool store_verdicts(struct store *store, const struct comparisons *comparisons, struct error *err);
/* Prints them on stdout, ranked if there are several, says on stderr why the gate trips, and stores them. */
bool deliver_verdicts(struct store *store, const struct comparisons *comparisons, enum format format, bool every_metric,
                      bool *gate_tripped, struct error *err);

#endif
