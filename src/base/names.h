/* names.h: lists of strings, and a set that numbers its strings. Both own copies, and start from {0}. */
#ifndef BENCHDB_BASE_NAMES_H
#define BENCHDB_BASE_NAMES_H

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* Either may be NULL. */
static inline bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The index of a name in a list that ends with NULL, or `otherwise`. Case does not matter. */
int name_index(const char *const *names, const char *name, int otherwise);

struct strings {
    char **items; /* followed by a NULL, like argv, unless there are none */
    size_t count, capacity;
};

void strings_add(struct strings *list, const char *text);
/* Appends the pieces of text between separators, empty ones too. */
void strings_split(struct strings *list, const char *text, char separator);
bool strings_contain(const struct strings *names, const char *name);
void strings_free(struct strings *list);

#define NAME_ABSENT SIZE_MAX

struct name_set {
    struct strings names; /* in order of first appearance; a name's number is its index here; only to be read */
    struct name_slot *slots;
    size_t slot_count;
    struct name_block *texts;
};

/* The name's number. A new name gets the count that the set had before the call. */
size_t name_set_add(struct name_set *set, const char *name);
/* The set's own copy of the name, added if need be. */
const char *name_set_keep(struct name_set *set, const char *name);
/* The name's number, or NAME_ABSENT. */
size_t name_set_find(const struct name_set *set, const char *name);
void name_set_free(struct name_set *set);

/* NULL, or " (did you mean a or b?)" naming the candidates nearest to a mistyped word. The caller frees it. */
char *nearest_names(const char *word, const struct strings *candidates);
/* Fails with "unknown WHAT 'WORD'" and the nearest candidates, or all of them when they are few and none is near. */
bool error_unknown_name(struct error *err, const char *what, const char *word, const struct strings *candidates);

#endif
