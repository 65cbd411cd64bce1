/* words.h: commands as words and as one line. */
#ifndef BENCHDB_PLAN_WORDS_H
#define BENCHDB_PLAN_WORDS_H

#include "base/names.h"

/* Appends the words that a shell would make of text. What only a shell could carry out (pipes, redirections, $NAME,
 * patterns) is bad input, and the message points to --shell. The caller frees `words` either way. */
bool split_words(const char *text, struct strings *words, struct error *err);
/* A line that a shell would split into these words again. The caller frees it. */
char *join_words(const struct strings *words);
/* Whether the word has the form NAME=value. */
bool is_assignment(const char *word);

#endif
