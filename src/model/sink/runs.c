/* A run's description: its facts, executions, raw rows and caveats. */
#include "base/clock.h"
#include "base/escape.h"
#include "model/sink/records.h"

enum { RAW_BLOCK_BYTES = 256 << 10 };

struct run *sink_begin_run(struct sink *sink)
{
    struct run *run = xcalloc(1, sizeof *run);
    *run = (struct run){.uuid = uuid_random(),
                        .time = unix_seconds(),
                        .is_mainline = true,
                        .in_sink = xcalloc(1, sizeof *run->in_sink)};
    run->in_sink->sink = sink;
    *PUSH(sink->runs) = run;
    return run;
}

void run_seal(struct run *run)
{
    struct sink *sink = run->in_sink->sink;
    if (sink->measuring || run->in_sink->is_sealed)
        return;
    run->in_sink->is_sealed = true;
    *PUSH(sink->sealed_runs) = run;
    sink->sealed_bytes += run->benchmarks.count * (sizeof(struct benchmark) + sizeof(struct series));
    sink_limit_memory(sink);
}

uint64_t run_value_count(const struct run *run)
{
    return run->in_sink->value_count;
}

void run_set_tag(struct run *run, const char *key, const char *value)
{
    pairs_set(&run->tags, key, value);
    run->in_sink->has_new_notes = true;
}

void run_set_tags(struct run *run, const struct strings *tags)
{
    for (size_t i = 0; i < tags->count; i++) {
        size_t key_length = strcspn(tags->items[i], "=");
        char *key = xstrndup(tags->items[i], key_length);
        run_set_tag(run, key, tags->items[i] + key_length + 1);
        free(key);
    }
}

void run_set_fact(struct run *run, const char *key, const char *value)
{
    pairs_set(&run->facts, key, value);
    run->in_sink->has_new_notes = true;
}

void run_add_event_group(struct run *run, const char *events)
{
    strings_add(&run->in_sink->event_groups, events);
    run->in_sink->has_new_notes = true;
}

void run_add_caveat(struct run *run, enum caveat_kind kind, const struct benchmark *benchmark, const char *metric,
                    const char *format, ...)
{
    struct buffer *text = &run->in_sink->sink->scratch;
    buffer_set_length(text, 0);
    buffer_printf(text, "%d %p %s", kind, (const void *)benchmark, metric ? metric : "");
    if (name_set_add(&run->in_sink->caveat_keys, text->data) < run->caveats.count)
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_set_length(text, 0);
    buffer_vprintf(text, format, arguments);
    va_end(arguments);
    caveats_add(&run->caveats, kind, benchmark ? benchmark->name : NULL, metric, "%s", buffer_text(text));
}

uint32_t run_add_execution(struct run *run, const struct execution *execution)
{
    *PUSH(run->in_sink->executions) = (struct execution_record){0};
    run_update_execution(run, (uint32_t)run->in_sink->executions.count, execution);
    return (uint32_t)run->in_sink->executions.count;
}

void run_update_execution(struct run *run, uint32_t number, const struct execution *execution)
{
    struct execution_record *record = &run->in_sink->executions.items[number - 1];
    record->repetition = execution->repetition;
    record->counts = execution->state == EXECUTION_COMPLETE && execution->purpose == PURPOSE_TIMED;
    *PUSH(run->in_sink->sink->executions) = (struct pending_execution){run, number, *execution};
    if (execution->group_index == 2)
        run_add_caveat(run, CAVEAT_SEPARATE_EXECUTIONS, NULL, NULL,
                       "events were counted in different executions, so ratios across them are approximate; "
                       "put the events of a ratio in one {group}");
    sink_limit_memory(run->in_sink->sink);
}

void run_add_raw_row(struct run *run, uint32_t execution, const char *line, size_t length)
{
    struct sink *sink = run->in_sink->sink;
    struct buffer *text = &sink->raw_text;
    uint32_t number = ++run->in_sink->executions.items[execution - 1].raw_row_count;
    struct pending_raw_block *block =
        sink->raw_blocks.count ? &sink->raw_blocks.items[sink->raw_blocks.count - 1] : NULL;
    if (block && block->run == run && block->execution == execution && block->length < RAW_BLOCK_BYTES) {
        text->data[text->length - 1] = ',';
    } else {
        block = PUSH(sink->raw_blocks);
        *block = (struct pending_raw_block){run, execution, .first_line = number, .start = text->length};
        buffer_add_char(text, '[');
    }
    buffer_set_length(&sink->scratch, 0);
    buffer_add(&sink->scratch, line, length);
    char *safe = masked_if_secret(buffer_text(&sink->scratch));
    escape_json(text, safe ? safe : line, safe ? strlen(safe) : length);
    free(safe);
    buffer_add_char(text, ']');
    block->length = text->length - block->start;
    sink_limit_memory(sink);
}
