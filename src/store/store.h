/* store.h: the results file. Only src/store/ includes sqlite3.h. */
#ifndef BENCHDB_STORE_STORE_H
#define BENCHDB_STORE_STORE_H

#include "base/error.h"
#include "model/sink.h"

struct store;

enum store_access {
    STORE_READ,   /* the file must exist, and is at most upgraded */
    STORE_UPDATE, /* the file must exist; it may turn out to be read-only */
    STORE_CREATE, /* the file is made if need be, and must be writable */
};

/* Opens path and migrates it, or a private copy if it is read-only.
 * A writer also closes the runs whose process has died. `on_wait`, if not NULL, is called
 * once in each long wait for another program's lock. On failure returns NULL. Release with store_close. */
struct store *store_open(const char *path, enum store_access access, void (*on_wait)(const char *path),
                         struct error *err);
/* Rolls back anything uncommitted. Accepts NULL. */
void store_close(struct store *store);
bool store_is_writable(const struct store *store);
const char *store_path(const struct store *store);

/* Transactions nest; the outermost one takes the write lock, waiting for it. */
bool store_begin(struct store *store, struct error *err);
/* Ends a transaction: commits if ok, else rolls back. Returns whether it committed. */
bool store_end(struct store *store, bool ok, struct error *err);
/* Makes the reads up to store_end see one state of the file. Nothing may be written in it. */
bool store_begin_reading(struct store *store, struct error *err);

/* Sizes the page cache for what follows. Scattered lookups read each page once, and reusing a few buffers costs less
 * than touching new memory; bulk writes keep coming back to a page of each benchmark's index. */
enum access_pattern { SCATTERED_LOOKUPS, BULK_WRITES };
bool store_expect(struct store *store, enum access_pattern pattern, struct error *err);

/* Each flush of this sink is a transaction of its own, so none is open while a workload runs. Release with sink_free.
 */
struct sink *store_measuring_sink(struct store *store);
/* This sink's runs go in whole or not at all, in bounded memory. It takes the write lock at its first write,
 * and has the store to itself until it is finished or released. */
struct sink *store_importing_sink(struct store *store);
/* Its runs are stored again, as their uuids' successors, if something else has been stored since they were. */
void store_allow_repeat(struct sink *importing_sink);
/* Its runs lose the benchmarks that are such repeats, and one with nothing else counts as a duplicate. Those left over
 * are named in `left_out`, and sink_finish fails if a run has only those of other commits. */
void store_leave_out_repeats(struct sink *importing_sink, enum repeats repeats, struct strings *left_out);

#endif
