/* runs.h: finding, labelling and removing stored runs, and renaming what they measured. */
#ifndef BENCHDB_STORE_RUNS_H
#define BENCHDB_STORE_RUNS_H

#include "base/names.h"
#include "store/store.h"

/* Each gives 0 if there is no such run. */
bool store_run_with_id(struct store *store, int64_t id, int64_t *run_id, struct error *err);
/* `back` runs before the one stored last. */
bool store_recent_run(struct store *store, int64_t back, int64_t *run_id, struct error *err);
/* The latest with this label, in whatever state: an older one must not stand in for one that failed. */
bool store_run_with_label(struct store *store, const char *label, int64_t *run_id, struct error *err);

/* One benchmark of a run. */
struct content {
    int64_t run_id;
    bool is_complete;
    const char *machine, *benchmark; /* the latter is "" for a run without any */
};

/* Start from {0}. */
struct contents {
    struct content *items;
    size_t count, capacity;
    struct name_set machines, benchmarks;
};

/* Appends those of a run, or of every run of a commit: clean work trees first, then the newest. The commit may be
 * abbreviated, here or in the file. */
bool store_contents(struct store *store, int64_t run_id, const char *commit, struct contents *contents,
                    struct error *err);
void contents_free(struct contents *contents);

enum name_kind { NAME_BENCHMARK, NAME_MACHINE, NAME_LABEL };

/* Each appends to `names`. */
bool store_names(struct store *store, enum name_kind kind, struct strings *names, struct error *err);
/* Always fails, naming the nearest names that the file does have. */
bool store_refuse_name(struct store *store, enum name_kind kind, const char *name, struct error *err);
bool store_run_benchmarks(struct store *store, int64_t run_id, struct strings *names, struct error *err);
bool store_run_has_benchmark(struct store *store, int64_t run_id, const char *name, bool *has, struct error *err);

/* A NULL label removes it. */
bool store_label_run(struct store *store, int64_t run_id, const char *label, struct error *err);
/* Removes all of these runs, with the comparisons that they took part in, or none. Refuses one that is running. */
bool store_remove_runs(struct store *store, const int64_t *run_ids, size_t count, struct error *err);
/* Rewrites the file and empties its WAL, so that neither has a trace of what was removed. Waits only briefly for
 * other programs. A failure loses nothing. */
bool store_compact(struct store *store, struct error *err);
/* Renames a benchmark or machine, joining it with one that has the new name already. Phases follow. */
bool store_rename(struct store *store, enum name_kind kind, const char *old_name, const char *new_name,
                  struct error *err);

#endif
