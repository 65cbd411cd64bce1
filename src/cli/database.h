/* database.h: the commands' way to the store and to the runs that a user names. */
#ifndef BENCHDB_DATABASE_H
#define BENCHDB_DATABASE_H

#include "cli/command.h"
#include "store/store.h"

/* The path from --db (NULL if not given), $BENCHDB_DB or the git work tree, which is guarded from here on. The caller
 * frees it. */
bool locate_database(const char *option, char **path, struct error *err);
/* Opens the invocation's database; a long wait for a lock is announced, and git is made to ignore the default one.
 * Release with store_close. */
struct store *open_database(const struct invocation *call, enum store_access access, struct error *err);

/* Finds the run for an id, a label, @, @~N or git:REV. If `benchmark` is not NULL, RUN:BENCHMARK is allowed too, and
 * *benchmark becomes that part of `reference`, checked to be in the run, or NULL. */
bool resolve_run(struct store *store, const char *reference, int64_t *run_id, const char **benchmark,
                 struct error *err);

struct run_ids {
    int64_t *items; /* the caller frees it */
    size_t count, capacity;
};

/* Appends each run once. */
bool resolve_runs(struct store *store, char *const *references, size_t count, struct run_ids *ids, struct error *err);

/* Refuses a label that could be read as another kind of reference. */
bool check_label(const char *label, struct error *err);
/* Checks the key=value items of --tag. */
bool check_tags(const struct strings *tags, struct error *err);
void apply_tags(struct run *run, const struct strings *tags);

/* After a measuring sink has failed: saves what it measured in a file that `import` takes, or failing that prints it
 * on stdout, and adds where it went to err. */
void rescue_measurements(const struct sink *sink, struct error *err);

/* Prints a stored run to stdout, as `show` does: its statistics, ratios and caveats. */
bool print_run(struct store *store, int64_t run_id, enum format format, struct error *err);

#endif
