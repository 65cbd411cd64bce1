/* secrets.h: replaces passwords and tokens with ***. Masking what is masked leaves it so.
 *
 * A secret is told by its shape, or is a known value: one in this process's environment, or one that was learned. */
#ifndef BENCHDB_BASE_SECRETS_H
#define BENCHDB_BASE_SECRETS_H

#include "base/names.h"

#define SECRET_MASK "***"

/* NULL if the text is NULL or holds no secret, which saves a copy. The caller frees it. */
char *masked_if_secret(const char *text);
/* Each returns a copy that the caller frees; NULL stays NULL. */
char *masked(const char *text);
/* For a value that is kept apart from its name, as a tag's is. */
char *masked_value(const char *name, const char *value);
/* For what a program printed. `is_cut` says that its beginning is missing, and with it perhaps that of a secret. */
char *masked_output(const char *text, bool is_cut);

/* Appends a command's words, or NAME=value variables, each masked. */
void mask_words(const struct strings *words, struct strings *out);
/* Makes the secrets in such words known, so that they are masked wherever they turn up. Not thread-safe. */
void learn_secrets(const struct strings *words);

/* Keeps names apart that differ only in a secret: the second gets " #2". Start from {0}. */
struct masked_names {
    struct name_set given, shown; /* a name has the same number in both */
};

/* The name's number, as from name_set_add. */
size_t masked_names_add(struct masked_names *names, const char *name);
void masked_names_free(struct masked_names *names);

#endif
