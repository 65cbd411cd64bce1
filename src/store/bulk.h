/* bulk.h: the bulk of a sink's records, its measurements, samples and raw rows. Private to src/store/.
 * They are taken out of the sink, so that another thread can insert them while the producer reads on. */
#ifndef BENCHDB_STORE_BULK_H
#define BENCHDB_STORE_BULK_H

#include <pthread.h>

#include "model/sink/records.h"
#include "store/connection.h"

struct measurement_row {
    int64_t id, run_id, benchmark_id, metric_id;
    struct statistics statistics;
    bool from_summary;
};

/* A row of `sample` or of `slice`. */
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
    ARRAY(struct measurement_row) measurements;
    ARRAY(struct sample_row) samples, slices;
    ARRAY(struct raw_block_row) raw_blocks;
    struct buffer raw_text;
    pthread_t thread;
    bool in_background, ok;
    struct error failure;
};

/* Of a series that has its ids. If it is complete, a summary or a lone value gives the row its statistics. */
void bulk_add_measurement(struct bulk *bulk, const struct series *series, bool is_complete);
/* The sink's series and executions have ids by now; scope_ids follows sink->scopes. */
void bulk_take(struct bulk *bulk, struct sink *sink, const int64_t *scope_ids);
bool bulk_insert_measurements(struct bulk *bulk, struct store *store, struct error *err);
bool bulk_insert(struct bulk *bulk, struct store *store, struct error *err);
/* The store must be left alone until bulk_wait, which reports a failure. */
bool bulk_insert_in_background(struct bulk *bulk, struct store *store, struct error *err);
bool bulk_wait(struct bulk *bulk, struct error *err);
void bulk_free(struct bulk *bulk);

#endif
