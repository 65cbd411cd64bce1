/* recipe.h: all that it takes to measure a benchmark again, and the files that it ran. */
#ifndef BENCHDB_MODEL_RECIPE_H
#define BENCHDB_MODEL_RECIPE_H

#include "base/names.h"

/* What is 0 or NULL was not asked for. Only a recipe that a function here returns owns its texts. */
struct recipe {
    const char *name;
    const char *command;        /* as a shell would take it */
    struct strings words;       /* the program and its arguments; none with `shell`, or where they are not known */
    struct strings environment; /* NAME=value, as given */
    const char *folder;         /* from the top of the work tree, or absolute outside one */
    const char *input;
    const char *setup, *prepare, *cleanup; /* shell commands */
    struct strings parameters;             /* "threads=1,2,4" or "size=1..8" */
    const char *results_file;              /* read after each execution, in place of its stdout */
    struct strings extractions;            /* METRIC[:UNIT]=REGEX, for its stdout */
    bool shell, read_output, ignore_failure;

    int64_t warmups;
    int64_t repetitions; /* its own, in a suite */
    double timeout;
    const char *cpus;

    const char *collector;
    struct strings events; /* joined with commas; none means the default */
    int64_t group_size;
    bool system_wide, energy;

    const char *metric; /* the primary one */
    double threshold;   /* a fraction */

    bool in_suite; /* it stands by itself among others: it fails alone, and its cases are named after it */
};

/* Each text goes through `change`, which returns a new one. Release with recipe_free. */
struct recipe recipe_copy(const struct recipe *recipe, char *(*change)(const void *context, const char *text),
                          const void *context);
/* For a recipe that borrows its texts: gives it lists of its own, and frees them. */
void recipe_copy_lists(struct recipe *recipe);
void recipe_free_lists(struct recipe *recipe);
/* A copy without its secrets. */
struct recipe recipe_masked(const struct recipe *recipe);
/* The keys are the long options. The caller frees the text. */
char *recipe_to_json(const struct recipe *recipe);
/* What is missing or of the wrong type stays 0. Release with recipe_free. */
struct recipe recipe_from_json(const char *text);
void recipe_free(struct recipe *recipe);

enum file_role { FILE_EXECUTABLE, FILE_LIBRARY, FILE_NAMED }; /* the last is a script or an input */

struct fingerprinted_file {
    enum file_role role;
    char *path;     /* seen from the recipe's folder */
    char *hash;     /* of its content or, for a huge one, of its size and time */
    bool runs_more; /* it may load or start code that the fingerprint lacks */
};

/* Owns its texts; start from {0}. */
struct fingerprint {
    struct fingerprinted_file *items;
    size_t count, capacity;
};

char *fingerprint_to_json(const struct fingerprint *fingerprint);
struct fingerprint fingerprint_from_json(const char *text);
/* Whether both are known and have the same contents, whatever the files are called. */
bool fingerprints_match(const struct fingerprint *a, const struct fingerprint *b);
/* Whether none of its files may run more. */
bool fingerprint_is_whole(const struct fingerprint *fingerprint);
void fingerprint_free(struct fingerprint *fingerprint);

#endif
