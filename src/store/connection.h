/* connection.h: the inside of a store. Private to src/store/. */
#ifndef BENCHDB_STORE_CONNECTION_H
#define BENCHDB_STORE_CONNECTION_H

#include "base/buffer.h"
#include "base/memory.h"
#include "store/query.h"

enum { APPLICATION_ID = 0x626e6368 }; /* "bnch" */
enum { LONGEST_WAIT_SECONDS = 900, COMPACT_WAIT_SECONDS = 5 };

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

struct store {
    sqlite3 *db;
    char *path;
    ARRAY(struct prepared) prepared;
    int transaction_depth;
    int lock_fd; /* holds the locks that mark this process's runs as alive; -1 until needed */
    bool is_writable;
    struct strings pending_tables; /* that the connection knows */
    void (*on_wait)(const char *path);
    double waiting_since, wait_limit;
    bool wait_announced;
    int last_failure; /* SQLite's code and words, which a rollback would overwrite */
    char *last_message;
};

/* Describes the connection's last failure. */
void store_describe_failure(struct store *store, struct error *err);
#define store_failed(store, err) (store_describe_failure(store, err), error_false())

/* Connects read-only, without looking at the file. */
struct store *store_open_untouched(const char *path, struct error *err);
/* An empty database that vanishes when it is closed, and trusts no schema. `name` is for messages. */
struct store *store_open_private(const char *name, struct error *err);
/* Replaces a schema of one connection with a schema of another. */
bool store_copy(struct store *from, const char *from_name, struct store *to, const char *to_name, struct error *err);
/* The URI that opens exactly this path, in mode "ro", "rw", "rwc" or "memory". The caller frees it. */
char *store_file_uri(const char *path, const char *mode);
/* Foreign keys are enforced, except around bulk work that makes its own keys: a check for each sample would double the
 * time of an import, and deleting an execution would scan every sample. */
void store_check_keys(struct store *store, bool on);

/* Reads the format version of an open database, 0 if it is empty. Refuses one that is foreign or newer than `latest`.
 */
bool store_read_version(struct store *store, int64_t latest, int64_t *version, struct error *err);
int64_t count_migrations(const struct embedded_file *migrations);
/* Brings the file to the last of these migrations and renews the views, in one transaction. */
bool store_migrate(struct store *store, const struct embedded_file *migrations, struct error *err);

/* Of the file, or -1. It stays open as long as the store. */
int store_descriptor(struct store *store);
/* Marks a run as alive until this store is closed or its process dies. */
bool store_hold_run(struct store *store, int64_t run_id, struct error *err);
bool store_run_is_alive(struct store *store, int64_t run_id);
/* Marks the runs whose process died as interrupted, and merges what they have. */
bool store_close_dead_runs(struct store *store, struct error *err);

struct closing_run {
    int64_t id;
    bool has_only_lone_values; /* whose statistics were written with them */
};

/* Works out the statistics, ratios and closing caveats of these runs. Needs a transaction. */
bool store_close_runs(struct store *store, const struct closing_run *runs, size_t count, struct error *err);
/* Finds or adds the metric, unless *id is set already. */
bool store_know_metric(struct store *store, const struct metric *metric, int64_t *id, struct error *err);
/* A benchmark_id of 0 is none. */
bool store_add_caveat(struct store *store, int64_t run_id, int64_t benchmark_id, const struct caveat *caveat,
                      struct error *err);

/* From the columns name, unit, direction, noise_class and grain. Without `texts` to keep them, its own last for one
 * row. */
struct metric metric_at(const struct query *q, int column, struct name_set *texts);
/* From the columns n, mean, stddev, min, median, max and variance. */
struct statistics statistics_at(const struct query *q, int column);

/* Needs a transaction. */
bool store_delete_run(struct store *store, int64_t run_id, struct error *err);

#endif
