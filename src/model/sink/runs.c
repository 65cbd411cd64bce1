/* A run's description: its facts, benchmarks, executions, raw rows and caveats. */
#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/escape.h"
#include "model/sink/records.h"

enum { RAW_BLOCK_BYTES = 256 << 10 };

struct run *sink_begin_run(struct sink *sink)
{
    struct run *run = xcalloc(1, sizeof *run);
    run->sink = sink;
    run->info = (struct run_info){.uuid = uuid_random(), .time = unix_seconds()};
    *PUSH(sink->runs) = run;
    return run;
}

struct run_info *run_info(struct run *run)
{
    return &run->info;
}

uint64_t run_value_count(const struct run *run)
{
    return run->value_count;
}

int64_t run_stored_id(const struct run *run)
{
    return run->id;
}

static void add_note(struct pending_note note, const char *key, const char *value)
{
    note.key = xstrdup(key);
    note.value = note.kind == NOTE_CAVEAT ? xstrdup(value) : masked_value(key, value);
    *PUSH(note.run->sink->notes) = note;
}

void run_set_tag(struct run *run, const char *key, const char *value)
{
    add_note((struct pending_note){.kind = NOTE_TAG, .run = run}, key, value);
}

void run_set_fact(struct run *run, const char *key, const char *value)
{
    add_note((struct pending_note){.kind = NOTE_FACT, .run = run}, key, value);
}

void run_set_event_group(struct run *run, int group_index, const char *events)
{
    add_note((struct pending_note){.kind = NOTE_EVENT_GROUP, .run = run, .group_index = group_index}, NULL, events);
}

void benchmark_set_parameter(struct benchmark *benchmark, const char *key, const char *value)
{
    add_note((struct pending_note){.kind = NOTE_PARAMETER, .run = benchmark->run, .benchmark = benchmark}, key, value);
}

void run_add_caveat(struct run *run, const char *kind, const struct benchmark *benchmark, const char *metric,
                    const char *format, ...)
{
    struct buffer *key = &run->sink->scratch;
    buffer_set_length(key, 0);
    buffer_printf(key, "%s %p %s", kind, (const void *)benchmark, metric ? metric : "");
    size_t known = run->caveat_keys.names.count;
    if (name_set_add(&run->caveat_keys, key->data) < known)
        return;
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    add_note((struct pending_note){.kind = NOTE_CAVEAT, .run = run, .benchmark = benchmark, .metric = xstrdup(metric)},
             kind, buffer_text(&message));
    buffer_free(&message);
}

struct benchmark *run_benchmark(struct run *run, const char *name)
{
    size_t number = masked_names_add(&run->benchmark_names, name);
    if (number == run->benchmarks.count) {
        struct benchmark *benchmark = xcalloc(1, sizeof *benchmark);
        *benchmark = (struct benchmark){.run = run,
                                        .name = run->benchmark_names.shown.names.items[number],
                                        .given_name = run->benchmark_names.given.names.items[number]};
        *PUSH(run->benchmarks) = benchmark;
        *PUSH(run->sink->new_benchmarks) = benchmark;
    }
    return run->benchmarks.items[number];
}

const char *benchmark_name(const struct benchmark *benchmark)
{
    return benchmark->name;
}

uint32_t run_add_execution(struct run *run, const struct execution *execution)
{
    *PUSH(run->executions) = (struct execution_record){0};
    run_update_execution(run, (uint32_t)run->executions.count, execution);
    return (uint32_t)run->executions.count;
}

void run_update_execution(struct run *run, uint32_t number, const struct execution *execution)
{
    struct execution_record *record = &run->executions.items[number - 1];
    record->repetition = execution->repetition;
    record->counts = execution->state == EXECUTION_COMPLETE && !execution->warmup;
    *PUSH(run->sink->executions) = (struct pending_execution){run, number, *execution};
    if (execution->group_index == 2)
        run_add_caveat(run, "separate_executions", NULL, NULL,
                       "events were counted in different executions, so ratios across them are approximate; "
                       "put the events of a ratio in one {group}");
    sink_limit_memory(run->sink);
}

void run_add_raw_row(struct run *run, uint32_t execution, const char *line, size_t length)
{
    struct sink *sink = run->sink;
    struct buffer *text = &sink->raw_text;
    uint32_t number = ++run->executions.items[execution - 1].raw_row_count;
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

void run_free(struct run *run)
{
    for (size_t i = 0; i < run->series.count; i++) {
        free(run->series.items[i]->summary);
        free(run->series.items[i]->observations.items);
        free(run->series.items[i]);
    }
    for (size_t i = 0; i < run->benchmarks.count; i++) {
        free(run->benchmarks.items[i]->series.items);
        free(run->benchmarks.items[i]);
    }
    const struct run_info *info = &run->info;
    void *owned[] = {run->series.items, run->benchmarks.items, run->executions.items, info->label,
                     info->command,     info->machine,         info->git_commit,      info->git_branch,
                     info->source,      info->collector,       info->counter_state,   info->design,
                     info->schedule,    info->event_expression};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    masked_names_free(&run->benchmark_names);
    name_set_free(&run->caveat_keys);
    free(run);
}
