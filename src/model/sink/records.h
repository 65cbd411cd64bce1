/* records.h: what a sink holds. Private to src/record/ and to the store's writer, which fills in the ids. */
#ifndef BENCHDB_RECORDS_H
#define BENCHDB_RECORDS_H

#include "base/buffer.h"
#include "base/secrets.h"
#include "model/sink.h"

struct known_metric {
    struct metric metric;
    size_t name_number; /* the same for every unit and direction of a name */
    int64_t id;
};

struct series {
    struct benchmark *benchmark;
    struct known_metric *metric;
    struct summary *summary; /* while it is all that the series has */
    ARRAY(struct observation) observations;
    int64_t id;
    uint64_t part_of;
    uint32_t number; /* in the sink */
    uint32_t observation, part;
    bool observation_counts; /* the current observation has a part in the statistics */
    uint8_t caveats_raised;
};

struct benchmark {
    struct run *run;
    const char *name;       /* masked */
    const char *given_name; /* never stored */
    ARRAY(struct series *) series;
    int64_t id;
};

struct execution_record {
    int64_t id;
    int repetition;
    bool counts;
    uint32_t raw_row_count;
};

struct run {
    struct sink *sink;
    struct run_info info;
    struct masked_names benchmark_names;
    ARRAY(struct benchmark *) benchmarks;
    ARRAY(struct series *) series;
    ARRAY(struct execution_record) executions;
    struct name_set caveat_keys;
    uint64_t value_count;
    int64_t id;
};

/* A run's small records, which share one queue. */
struct pending_note {
    enum { NOTE_TAG, NOTE_FACT, NOTE_PARAMETER, NOTE_EVENT_GROUP, NOTE_CAVEAT } kind;
    struct run *run;
    const struct benchmark *benchmark;
    int group_index;
    char *key, *value, *metric;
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
    bool was_duplicate;
    bool failed;
    struct error failure;

    ARRAY(struct run *) runs;
    ARRAY(struct series *) series;
    struct name_set metric_names, metric_keys;
    ARRAY(struct known_metric *) metrics;
    struct name_set scopes;
    struct buffer scratch;

    /* Emptied by each flush. */
    ARRAY(struct benchmark *) new_benchmarks;
    ARRAY(struct pending_note) notes;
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
void run_free(struct run *run);

#endif
