/* explanation.h: the parts of what is said about a judged comparison. Private to verdict/. */
#ifndef BENCHDB_VERDICT_EXPLANATION_H
#define BENCHDB_VERDICT_EXPLANATION_H

#include "verdict/comparison.h"

/* Factors where instructions and cycles were counted, else parts. There are none unless the wall time changed. */
void find_causes(const struct comparison *comparison, struct match *match);
void find_differences(struct comparison *comparison);
/* Those about how it was measured, which need no verdict; and then the rest. */
void find_set_up_caveats(struct comparison *comparison);
void find_caveats(struct comparison *comparison);
/* The one that denies this match a verdict, or NULL. */
const struct caveat *fatal_caveat(const struct comparison *comparison, const struct match *match);
/* Comes before fatal_caveat and gate_reason. */
void find_grave_caveats(struct comparison *comparison);
/* The caller frees both. The second is NULL if the gate passes, or if there is none. */
char *summary_sentence(const struct comparison *comparison);
char *gate_reason(const struct comparison *comparison);

#endif
