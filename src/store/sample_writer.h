/* sample_writer.h: the bulk of a sink's records, its samples. Private to src/store/. */
#ifndef BENCHDB_SAMPLE_WRITER_H
#define BENCHDB_SAMPLE_WRITER_H

#include "record/records.h"
#include "store/connection.h"

/* Inserts the pending samples. Their series and executions have ids by now; scope_ids follows sink->scopes. */
bool write_samples(struct store *store, const struct sink *sink, const int64_t *scope_ids, struct error *err);

#endif
