/* receipt.h: the proof that this user recorded a run, on this machine and into this file. A database can come from
 * anywhere, so the proof is in the private cache, beside the run's executables. */
#ifndef BENCHDB_EXPERIMENT_RECEIPT_H
#define BENCHDB_EXPERIMENT_RECEIPT_H

#include "model/run.h"
#include "store/store.h"

/* What `run` was told besides its recipes. Each may be NULL. */
struct run_call {
    const char *build;
    const char *suite;          /* the file's real path */
    const char *options, *only; /* for a shell: those that choose the suite and override it, and each --only */
};

/* Keeps the receipt and the executables of a run that was just measured in the current folder. It never fails: what
 * could not be kept is missed only by a rerun and by advice. */
void keep_run(struct store *store, int64_t run_id, const struct run_call *call);

struct receipt {
    char *cache;
    const char *folder; /* where the commands ran */
    struct json_object *document;
};

/* Fails as bad input unless the run has a receipt. Release with receipt_free either way. */
bool receipt_read(struct receipt *receipt, struct store *store, const struct run *run, struct error *err);
/* Whether the process's recipe and fingerprint are, to the byte, ones that were recorded. */
bool receipt_covers(const struct receipt *receipt, const struct benchmark *process);

/* These two also take a receipt that could not be read, which knows nothing. */
struct run_call receipt_call(const struct receipt *receipt);
/* Whether the process has a setup, and the file was written or removed while the run went on. */
bool was_made_by_setup(const struct receipt *receipt, const struct benchmark *process,
                       const struct fingerprinted_file *file);

/* Where an executable of a fingerprint was, as absolute paths through no linked folder. */
struct whereabouts {
    const char *named; /* by the command; it may have been a link */
    const char *real;
};

/* NULLs if that is not known. */
struct whereabouts receipt_whereabouts(const struct receipt *receipt, const char *path);
void receipt_free(struct receipt *receipt);

#endif
