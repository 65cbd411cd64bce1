/* bulk.h: the bulk of a sink's records, its samples and raw rows. Private to src/store/.
 * They are taken out of the sink, so that another thread can insert them while the producer reads on. */
#ifndef BENCHDB_STORE_BULK_H
#define BENCHDB_STORE_BULK_H

#include <pthread.h>

#include "model/sink/records.h"
#include "store/connection.h"

/* A row of `sample` or of `slice`. A key of 0, or NaN, is NULL. */
struct sample_row {
    int64_t measurement_id, execution_id, scope_id;
    double value, running_pct, interval_s;
    uint32_t observation, part, slices_before, slice_count;
    uint8_t status;
    bool in_stats;
};

struct raw_block_row {
    int64_t execution_id;
    uint32_t first_line;
    size_t start, length;
};

/* Start from {0}. */
struct bulk {
    struct store *store;
    ARRAY(struct sample_row) samples, slices;
    ARRAY(struct raw_block_row) raw_blocks;
    struct buffer raw_text;
    pthread_t thread;
    bool in_background, ok;
    struct error failure;
};

/* The sink's series and executions have ids by now; scope_ids follows sink->scopes. */
void bulk_take(struct bulk *bulk, struct sink *sink, const int64_t *scope_ids);
bool bulk_insert(struct bulk *bulk, struct store *store, struct error *err);
/* The store must be left alone until bulk_wait, which reports a failure. */
bool bulk_insert_in_background(struct bulk *bulk, struct store *store, struct error *err);
bool bulk_wait(struct bulk *bulk, struct error *err);
void bulk_free(struct bulk *bulk);

/* Runs a statement that reads these rows from pending_sample(:batch). */
bool insert_sample_rows(struct store *store, const char *sql, const struct sample_row *rows, size_t count,
                        struct error *err);

#endif
