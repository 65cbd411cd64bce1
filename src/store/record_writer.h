/* record_writer.h: a sink's records as rows. Private to src/store/. Every call needs a transaction. */
#ifndef BENCHDB_STORE_RECORD_WRITER_H
#define BENCHDB_STORE_RECORD_WRITER_H

#include "store/bulk.h"

/* How far a sink is written. Start from {.store = store}. */
struct record_writer {
    struct store *store;
    size_t runs_written, series_numbered;
    int64_t last_series_id;
    ARRAY(int64_t) scope_ids;
    struct name_set benchmark_names; /* the names looked up so far, numbered as benchmark_ids */
    ARRAY(int64_t) benchmark_ids;
    struct bulk bulk;
};

/* Writes everything pending. With `final`, runs are written as they end. Without, an import's bulk goes on in the
 * background: follow with bulk_wait. Its measurements are written once their run is sealed or ends. */
bool write_records(struct record_writer *writer, struct sink *sink, bool final, struct error *err);
/* What is known of the runs and their benchmarks, which have their ids by now: of a measuring sink what has changed, of
 * an importing one all, once a run is sealed or this is `final`. */
bool write_descriptions(struct store *store, struct sink *sink, bool final, struct error *err);
void record_writer_free(struct record_writer *writer);

#endif
