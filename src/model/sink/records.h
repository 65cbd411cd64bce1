/* records.h: what a sink holds. Private to this folder and to the store's writer, which fills in the ids. */
#ifndef BENCHDB_MODEL_SINK_RECORDS_H
#define BENCHDB_MODEL_SINK_RECORDS_H

#include "base/buffer.h"
#include "base/secrets.h"
#include "model/sink.h"

struct known_metric {
    struct metric metric;
    int64_t id;
};

struct execution_record {
    int64_t id;
    int repetition;
    bool counts;
    uint32_t raw_row_count;
};

struct run_in_sink {
    struct sink *sink;
    struct name_set benchmark_keys; /* numbered as the benchmarks are */
    struct name_set caveat_keys;
    struct strings event_groups;
    ARRAY(struct execution_record) executions;
    uint64_t value_count;
    bool has_new_notes; /* facts, tags or event groups */
    bool was_duplicate, is_sealed;
    bool needs_closing; /* some measurement was written as more than a lone value */
    size_t caveats_written;
};

struct pending_execution {
    struct run *run;
    uint32_t number;
    struct execution execution;
};

struct pending_raw_block {
    struct run *run;
    uint32_t execution, first_line;
    size_t start, length; /* a JSON array in raw_text */
};

struct pending_sample {
    const struct series *series;
    double value, running_pct, interval_s; /* NaN for none */
    uint32_t observation, part, execution;
    uint32_t scope; /* its number plus one, or 0 */
    uint8_t status;
    bool in_stats;
};

struct sink_writer {
    /* Writes the pending records; when finishing, also ends the runs. */
    bool (*write)(struct sink *sink, bool finishing, struct error *err);
    void (*release)(struct sink *sink);
    void *state;
};

struct sink {
    struct sink_writer writer;
    bool measuring; /* keeps observations, and writes only when told to */
    bool failed;
    struct error failure;

    ARRAY(struct run *) runs;
    ARRAY(struct series *) series;
    struct name_set metric_keys, metric_texts;
    ARRAY(struct known_metric) metrics; /* numbered as their keys are */
    struct name_set scopes;
    struct buffer scratch;
    size_t series_freed; /* those of sealed runs, which have left `series` */

    /* Emptied by each flush. */
    ARRAY(struct benchmark *) benchmarks; /* new or changed */
    ARRAY(struct run *) sealed_runs;
    size_t sealed_bytes;
    ARRAY(struct pending_execution) executions;
    ARRAY(struct pending_raw_block) raw_blocks;
    struct buffer raw_text;
    ARRAY(struct pending_sample) samples;
};

struct sink *sink_create(struct sink_writer writer, bool measuring);
/* Flushes an importing sink that holds enough. */
void sink_limit_memory(struct sink *sink);
/* Raises the caveats that follow from one sample. */
void raise_sample_caveats(struct series *series, const struct sample *sample);
void queue_benchmark(struct benchmark *benchmark);

#endif
