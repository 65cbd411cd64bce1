/* result_words.h: how a comparison's findings are worded, in the terminal and in the report alike. */
#ifndef BENCHDB_OUTPUT_RESULT_WORDS_H
#define BENCHDB_OUTPUT_RESULT_WORDS_H

#include "base/number.h"
#include "model/comparison.h"

struct number_text confidence_text(double confidence);
/* "+12.3%", or "from 0". */
struct number_text estimate_text(const struct judgement *judgement);
/* NULL if it has none that says anything. The caller frees it. */
char *interval_text(const struct judgement *judgement);

/* Calls `say` with the label and the text of each `Why:` and `Differs:` line. */
void say_remarks(const struct comparison *comparison, void (*say)(void *context, const char *label, const char *text),
                 void *context);

#endif
