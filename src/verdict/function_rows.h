/* function_rows.h: the functions of two profiles side by side. Private to verdict/.
 *
 * They are matched by name, since two builds' files may be called anything, and code may move between them. Only
 * unnamed code, and a name that two files of one side have, goes by its file too. */
#ifndef BENCHDB_VERDICT_FUNCTION_ROWS_H
#define BENCHDB_VERDICT_FUNCTION_ROWS_H

#include "model/profile.h"
#include "stats/parts.h"

/* Borrowed from the profile's function that cost most. */
struct row_name {
    const char *function, *object;
    bool is_in_program;
    double cost;
};

struct function_rows {
    const struct profile *profiles[2];
    size_t count;
    struct row_name *names;
    struct part *parts; /* with their values, in the unit, on the scale of an undisturbed execution */
    size_t *row_of[2];  /* for each function of a profile */
};

struct function_rows match_functions(const struct profile *const profiles[2], bool paired);
void function_rows_free(struct function_rows *rows);
void free_parts(struct part *parts, size_t count);

/* A call that the other side was never seen to make. If the other side lacks the caller too, the caller is the
 * nearest one that it has. */
struct lone_call {
    size_t caller, callee;
    double share; /* of the callee's own cost */
};

struct lone_calls {
    ARRAY(struct lone_call) list;
};

/* The caller frees the list's items. */
struct lone_calls find_lone_calls(const struct function_rows *rows, int side);

#endif
