#include "store/bulk.h"

#include <math.h>
#include <stddef.h>

#include "store/pending.h"

static const struct pending_column measurement_columns[] = {
    {"id", offsetof(struct measurement_row, id), PENDING_KEY},
    {"run_id", offsetof(struct measurement_row, run_id), PENDING_KEY},
    {"benchmark_id", offsetof(struct measurement_row, benchmark_id), PENDING_KEY},
    {"metric_id", offsetof(struct measurement_row, metric_id), PENDING_KEY},
    {"from_summary", offsetof(struct measurement_row, from_summary), PENDING_UINT8},
    {"n", offsetof(struct measurement_row, statistics.n), PENDING_KEY},
    {"mean", offsetof(struct measurement_row, statistics.mean), PENDING_REAL},
    {"stddev", offsetof(struct measurement_row, statistics.stddev), PENDING_REAL},
    {"min", offsetof(struct measurement_row, statistics.min), PENDING_REAL},
    {"median", offsetof(struct measurement_row, statistics.median), PENDING_REAL},
    {"max", offsetof(struct measurement_row, statistics.max), PENDING_REAL},
};

static const struct pending_column sample_columns[] = {
    {"measurement_id", offsetof(struct sample_row, measurement_id), PENDING_KEY},
    {"observation", offsetof(struct sample_row, observation), PENDING_UINT32},
    {"part", offsetof(struct sample_row, part), PENDING_UINT32},
    {"execution_id", offsetof(struct sample_row, execution_id), PENDING_KEY},
    {"value", offsetof(struct sample_row, value), PENDING_REAL},
    {"in_stats", offsetof(struct sample_row, in_stats), PENDING_UINT8},
    {"status", offsetof(struct sample_row, status), PENDING_UINT8},
    {"running_pct", offsetof(struct sample_row, running_pct), PENDING_REAL},
    {"scope_id", offsetof(struct sample_row, scope_id), PENDING_KEY},
    {"interval_s", offsetof(struct sample_row, interval_s), PENDING_REAL},
    {"slices_before", offsetof(struct sample_row, slices_before), PENDING_UINT32},
    {"slice_count", offsetof(struct sample_row, slice_count), PENDING_UINT32},
};

static const struct pending_table pending_measurement = {"pending_measurement", sizeof(struct measurement_row),
                                                         measurement_columns, COUNT_OF(measurement_columns)};
static const struct pending_table pending_sample = {"pending_sample", sizeof(struct sample_row), sample_columns,
                                                    COUNT_OF(sample_columns)};

void bulk_add_measurement(struct bulk *bulk, const struct series *series, bool is_complete)
{
    const struct benchmark *benchmark = series->benchmark;
    bool is_lone =
        is_complete && series->in_sink.observation == 1 && !series->in_sink.part && !isnan(series->in_sink.first_value);
    double value = is_lone ? series->in_sink.first_value : NAN;
    struct statistics lone = {is_lone, .mean = value, .stddev = NAN, .min = value, .median = value, .max = value};
    struct measurement_row *row = PUSH(bulk->measurements);
    *row = (struct measurement_row){series->id,
                                    benchmark->run->id,
                                    benchmark->id,
                                    series->metric_id,
                                    series->is_summary ? *series->statistics : lone,
                                    series->is_summary};
    if (row->statistics.n == 1)
        row->statistics.stddev = NAN;
    benchmark->run->in_sink->needs_closing |= !is_lone;
}

static int64_t execution_id(const struct run *run, uint32_t number)
{
    return number ? run->in_sink->executions.items[number - 1].id : 0;
}

/* In the order of the table's key, which fills its pages one after another. The caller frees the array. */
static const struct pending_sample **sort_by_series(const struct sink *sink)
{
    size_t *next = xcalloc(sink->series.count + 1, sizeof *next);
    for (size_t i = 0; i < sink->samples.count; i++)
        next[sink->samples.items[i].series->in_sink.number + 1]++;
    for (size_t i = 1; i < sink->series.count; i++)
        next[i] += next[i - 1];
    const struct pending_sample **sorted = xcalloc(sink->samples.count, sizeof *sorted);
    for (size_t i = 0; i < sink->samples.count; i++)
        sorted[next[sink->samples.items[i].series->in_sink.number]++] = &sink->samples.items[i];
    free(next);
    return sorted;
}

/* Successive slices of an observation share one sample. */
static void add_slice(struct bulk *bulk, const struct sample_row *slice)
{
    struct sample_row *sum = bulk->samples.count ? &bulk->samples.items[bulk->samples.count - 1] : NULL;
    if (!sum || !sum->slice_count || sum->measurement_id != slice->measurement_id ||
        sum->observation != slice->observation) {
        sum = PUSH(bulk->samples);
        *sum = *slice;
        sum->value = sum->running_pct = NAN;
        sum->in_stats = false;
        sum->status = SAMPLE_OK;
        sum->slices_before = (uint32_t)bulk->slices.count;
    }
    if (slice->in_stats) {
        sum->value = sum->in_stats ? sum->value + slice->value : slice->value;
        sum->in_stats = true;
    }
    sum->slice_count++;
    *PUSH(bulk->slices) = *slice;
}

static void take_samples(struct bulk *bulk, const struct sink *sink, const int64_t *scope_ids)
{
    const struct pending_sample **sorted = sort_by_series(sink);
    bulk->samples.count = bulk->slices.count = 0;
    for (size_t i = 0; i < sink->samples.count; i++) {
        const struct pending_sample *sample = sorted[i];
        struct sample_row row = {
            .measurement_id = sample->series->id,
            .execution_id = execution_id(sample->series->benchmark->run, sample->execution),
            .scope_id = sample->scope ? scope_ids[sample->scope - 1] : 0,
            .value = sample->value,
            .running_pct = sample->running_pct,
            .interval_s = sample->interval_s,
            .observation = sample->observation,
            .part = sample->part,
            .status = sample->status,
            .in_stats = sample->in_stats,
        };
        if (row.scope_id || !isnan(row.interval_s))
            add_slice(bulk, &row);
        else
            *PUSH(bulk->samples) = row;
    }
    free(sorted);
}

void bulk_take(struct bulk *bulk, struct sink *sink, const int64_t *scope_ids)
{
    take_samples(bulk, sink, scope_ids);
    bulk->raw_blocks.count = 0;
    for (size_t i = 0; i < sink->raw_blocks.count; i++) {
        const struct pending_raw_block *block = &sink->raw_blocks.items[i];
        *PUSH(bulk->raw_blocks) = (struct raw_block_row){execution_id(block->run, block->execution), block->first_line,
                                                         block->start, block->length};
    }
    struct buffer spare = bulk->raw_text;
    bulk->raw_text = sink->raw_text;
    sink->raw_text = spare;
}

bool bulk_insert_measurements(struct bulk *bulk, struct store *store, struct error *err)
{
    struct pending_batch batch = {bulk->measurements.items, .count = bulk->measurements.count};
    bulk->measurements.count = 0;
    if (insert_pending(store, sql_measurement_add, &pending_measurement, &batch, err))
        return true;
    if (store->last_failure != SQLITE_CONSTRAINT || batch.at == batch.count)
        return false;
    struct query q = query_start(store, sql_benchmark_name);
    query_bind_int(&q, ":id", bulk->measurements.items[batch.at].benchmark_id);
    if (query_next(&q))
        error_set(err, EXIT_BAD_INPUT, "two benchmarks of one run were both renamed to '%s'", query_text(&q, 0));
    query_finish(&q, err);
    return false;
}

bool bulk_insert(struct bulk *bulk, struct store *store, struct error *err)
{
    for (size_t i = 0; i < bulk->raw_blocks.count; i++) {
        const struct raw_block_row *block = &bulk->raw_blocks.items[i];
        struct query q = query_start(store, sql_raw_block_add);
        query_bind_int(&q, ":execution", block->execution_id);
        query_bind_int(&q, ":first_line", block->first_line);
        query_bind_bytes(&q, ":lines", bulk->raw_text.data + block->start, (int)block->length);
        if (!query_run(&q, err))
            return false;
    }
    struct pending_batch samples = {bulk->samples.items, .count = bulk->samples.count};
    struct pending_batch slices = {bulk->slices.items, .count = bulk->slices.count};
    return bulk_insert_measurements(bulk, store, err) &&
           insert_pending(store, sql_sample_add, &pending_sample, &samples, err) &&
           insert_pending(store, sql_slice_add, &pending_sample, &slices, err);
}

static void *insert_on_thread(void *argument)
{
    struct bulk *bulk = argument;
    bulk->ok = bulk_insert(bulk, bulk->store, &bulk->failure);
    return NULL;
}

bool bulk_insert_in_background(struct bulk *bulk, struct store *store, struct error *err)
{
    bulk->store = store;
    bulk->in_background = pthread_create(&bulk->thread, NULL, insert_on_thread, bulk) == 0;
    return bulk->in_background || bulk_insert(bulk, store, err);
}

bool bulk_wait(struct bulk *bulk, struct error *err)
{
    if (!bulk->in_background)
        return true;
    pthread_join(bulk->thread, NULL);
    bulk->in_background = false;
    if (!bulk->ok)
        *err = bulk->failure;
    return bulk->ok;
}

void bulk_free(struct bulk *bulk)
{
    free(bulk->measurements.items);
    free(bulk->samples.items);
    free(bulk->slices.items);
    free(bulk->raw_blocks.items);
    buffer_free(&bulk->raw_text);
}
