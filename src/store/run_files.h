/* run_files.h: a run as a small database of its own, which is how it travels on a git ref. */
#ifndef BENCHDB_STORE_RUN_FILES_H
#define BENCHDB_STORE_RUN_FILES_H

#include "base/buffer.h"
#include "base/names.h"
#include "store/merge.h"

struct run_identity {
    int64_t id;
    const char *uuid;
};

/* Start from {0}; free `items` and `uuids`. */
struct run_identities {
    struct run_identity *items;
    size_t count, capacity;
    struct name_set uuids;
};

/* The runs that have ended, but for those in `present`. */
bool store_runs_not_in(struct store *store, const struct name_set *present, struct run_identities *runs,
                       struct error *err);
/* The uuids of its runs, and of those that it once pushed or pulled: what was removed does not come back. */
bool store_known_uuids(struct store *store, struct name_set *uuids, struct error *err);
bool store_mark_shared(struct store *store, const struct strings *uuids, struct error *err);

/* A private store that makes the files of another's runs. Release with store_close. */
struct store *packer_open(struct store *store, struct error *err);
/* Replaces the contents of `file`; it is empty if the run has been removed. */
bool packer_pack(struct store *packer, int64_t run_id, struct buffer *file, struct error *err);

/* A private store that collects files, so that they reach the real one in one short transaction. Release with
 * store_close. */
struct store *unpacker_open(struct error *err);
/* The file is not trusted. After bad input the unpacker is as it was. */
bool unpacker_add(struct store *unpacker, const char *uuid, const char *file, size_t size, struct error *err);
/* Merges them in the order of their times. */
bool unpacker_deliver(struct store *unpacker, struct store *store, struct merge_counts *counts, struct error *err);

#endif
