/* comparison.h: from two sides' runs to a verdict. The same steps judge runs that are still growing and stored ones. */
#ifndef BENCHDB_VERDICT_COMPARISON_H
#define BENCHDB_VERDICT_COMPARISON_H

#include "model/comparison.h"

/* Fails, as bad input, for an unknown metric or a picked benchmark without a counterpart. */
bool comparison_match(struct comparison *comparison, struct error *err);
/* Whether its results should get their histories before it is judged. */
bool comparison_wants_history(const struct comparison *comparison);
/* Judges only the deciding results, which is all that it takes to know when to stop. */
void comparison_decide(struct comparison *comparison);
/* Judges every result, and finds the causes, differences, caveats, the sentence and what the gate does. */
void comparison_judge(struct comparison *comparison);
/* For one that was read back: finds again what follows from its runs and results alone. */
void comparison_recall(struct comparison *comparison);

bool comparison_spans_machines(const struct comparison *comparison);

#endif
