/* replays.h: whether stored runs can be measured again, and which of their processes go together. It changes nothing.
 * Every reason to refuse a rerun belongs here, since advice asks the same question. */
#ifndef BENCHDB_EXPERIMENT_REPLAYS_H
#define BENCHDB_EXPERIMENT_REPLAYS_H

#include "experiment/receipt.h"
#include "model/comparison.h"

struct replay {
    const struct run *run;
    struct receipt receipt;
    ARRAY(const struct benchmark *) processes; /* they correspond from side to side */
};

struct replays {
    struct replay *items; /* the base, and each candidate */
    size_t count, capacity;
    bool is_advice; /* so a large work tree gets only a glance: the rerun itself will search all of it */
};

/* For matched comparisons of one base, which must outlive the result. Fails as bad input. Start from {0}, and release
 * with replays_free either way. */
bool find_replays(struct replays *replays, struct store *store, const struct comparison *comparisons, size_t count,
                  struct error *err);
void replays_free(struct replays *replays);

/* Whether the file, seen from the folder, has the content that it had. */
bool is_unchanged(const char *folder, const struct fingerprinted_file *file);
/* The executable's copy in the cache, or NULL. The caller frees it. */
char *find_kept(const struct replay *replay, const struct fingerprinted_file *file);
/* Whether this file of that side's process must start from its copy. */
bool needs_stand_in(const struct replays *replays, size_t side, size_t index, const struct fingerprinted_file *file);
/* Whether the two differ in what they execute, as against how that is measured. */
bool workloads_differ(const struct recipe *a, const struct recipe *b);
/* Whether it is a harness whose results were not read. In turns they must be: its own duration says nothing. */
bool is_unread_harness(const struct benchmark *process);
bool has_masked_secret(const struct recipe *recipe);

#endif
