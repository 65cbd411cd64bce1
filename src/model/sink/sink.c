/* A sink's life: making, flushing, finishing and releasing it. */
#include "model/sink/records.h"

enum { PENDING_BYTES = 4 << 20 };

struct sink *sink_create(struct sink_writer writer, bool measuring)
{
    struct sink *sink = xcalloc(1, sizeof *sink);
    sink->writer = writer;
    sink->measuring = measuring;
    return sink;
}

struct sink *sink_in_memory(void)
{
    return sink_create((struct sink_writer){0}, true);
}

size_t sink_run_count(const struct sink *sink)
{
    return sink->runs.count;
}

struct run *sink_run(const struct sink *sink, size_t index)
{
    return sink->runs.items[index];
}

bool run_was_duplicate(const struct run *run)
{
    return run->in_sink->was_duplicate;
}

bool sink_check(const struct sink *sink, struct error *err)
{
    if (sink->failed)
        *err = sink->failure;
    return !sink->failed;
}

static void empty_sealed_runs(struct sink *sink)
{
    if (!sink->sealed_runs.count)
        return;
    uint32_t kept = 0;
    for (size_t i = 0; i < sink->series.count; i++) {
        struct series *series = sink->series.items[i];
        if (series->benchmark->run->in_sink->is_sealed)
            continue;
        series->in_sink.number = kept;
        sink->series.items[kept++] = series;
    }
    sink->series_freed += sink->series.count - kept;
    sink->series.count = kept;
    for (size_t i = 0; i < sink->sealed_runs.count; i++) {
        run_free_benchmarks(sink->sealed_runs.items[i]);
        name_set_free(&sink->sealed_runs.items[i]->in_sink->benchmark_keys);
    }
    sink->sealed_runs.count = sink->sealed_bytes = 0;
}

static void drop_pending(struct sink *sink)
{
    for (size_t i = 0; i < sink->benchmarks.count; i++)
        sink->benchmarks.items[i]->is_queued = false;
    sink->benchmarks.count = sink->executions.count = 0;
    sink->raw_blocks.count = sink->samples.count = 0;
    buffer_set_length(&sink->raw_text, 0);
    empty_sealed_runs(sink);
}

static void write_pending(struct sink *sink, bool finishing)
{
    for (size_t i = 0; i < sink->runs.count; i++) {
        struct run *run = sink->runs.items[i];
        run->is_mainline = run->is_mainline && run->git_dirty != GIT_DIRTY && !run->pairing_side;
    }
    if (!sink->failed && sink->writer.write)
        sink->failed = !sink->writer.write(sink, finishing, &sink->failure);
    drop_pending(sink);
}

void sink_limit_memory(struct sink *sink)
{
    size_t bytes = sink->samples.count * sizeof *sink->samples.items + sink->raw_text.length +
                   sink->executions.count * sizeof *sink->executions.items + sink->sealed_bytes;
    if (bytes > PENDING_BYTES && !sink->measuring)
        write_pending(sink, false);
}

bool sink_flush(struct sink *sink, struct error *err)
{
    write_pending(sink, false);
    return sink_check(sink, err);
}

bool sink_finish(struct sink *sink, struct error *err)
{
    for (size_t i = 0; i < sink->runs.count; i++) {
        struct run *run = sink->runs.items[i];
        if (run->state == RUN_RUNNING)
            run->state = RUN_COMPLETE;
    }
    write_pending(sink, true);
    return sink_check(sink, err);
}

void sink_free(struct sink *sink)
{
    if (!sink)
        return;
    if (sink->writer.release)
        sink->writer.release(sink);
    for (size_t i = 0; i < sink->runs.count; i++) {
        struct run_in_sink *records = sink->runs.items[i]->in_sink;
        name_set_free(&records->benchmark_keys);
        name_set_free(&records->caveat_keys);
        strings_free(&records->event_groups);
        free(records->executions.items);
        free(records);
        run_free(sink->runs.items[i]);
    }
    void *arrays[] = {sink->runs.items,       sink->series.items,     sink->metrics.items, sink->benchmarks.items,
                      sink->executions.items, sink->raw_blocks.items, sink->samples.items, sink->sealed_runs.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    name_set_free(&sink->metric_texts);
    name_set_free(&sink->metric_keys);
    name_set_free(&sink->scopes);
    buffer_free(&sink->scratch);
    buffer_free(&sink->raw_text);
    free(sink);
}
