#include "store/bulk.h"

#include <math.h>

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
    return insert_sample_rows(store, sql_sample_add, bulk->samples.items, bulk->samples.count, err) &&
           insert_sample_rows(store, sql_slice_add, bulk->slices.items, bulk->slices.count, err);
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
    free(bulk->samples.items);
    free(bulk->slices.items);
    free(bulk->raw_blocks.items);
    buffer_free(&bulk->raw_text);
}
