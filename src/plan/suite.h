/* suite.h: the parts of a suite file. What its other keys mean is up to the table of options. */
#ifndef BENCHDB_PLAN_SUITE_H
#define BENCHDB_PLAN_SUITE_H

#include "plan/suite_yaml.h"

#define SUITE_FILE_NAME "benchdb.yaml"

/* A slowdown that somebody has explained. The benchmark and the reason identify it from commit to commit. */
struct acceptance {
    const char *benchmark; /* a glob */
    const char *reason;
    double up_to; /* a fraction */
};

struct suite_file {
    struct tree tree;              /* its root is a map */
    const struct node *defaults;   /* a map, or NULL */
    const struct node *benchmarks; /* a map that is not empty */
    ARRAY(struct acceptance) acceptances;
};

/* The keys at the top that are no options. Ends with NULL. */
extern const char *const suite_sections[];

/* Both fail as bad input. Release with suite_file_free either way. */
bool suite_file_parse(struct suite_file *file, const char *source, const char *text, size_t length, struct error *err);
bool suite_file_read(struct suite_file *file, const char *path, struct error *err);
void suite_file_free(struct suite_file *file);

/* Appends what the entry would be on a command line, once for each use of its option: a value, each of a list, or
 * NAME=A,B for each key of a map. */
bool entry_arguments(const struct tree *tree, const struct entry *entry, struct strings *arguments, struct error *err);

/* Whether the glob matches the name, or what comes before one of its slashes. */
bool glob_selects(const char *glob, const char *name);

#endif
