#include "output/run_document.h"

#include <math.h>

#include "base/secrets.h"
#include "model/steadiness.h"
#include "output/profile.h"
#include "output/rows.h"
#include "plan/events.h"
#include "store/run_reader.h"

static int place_in_benchmark(const struct series *series, const char *primary)
{
    const char *const built_in[] = {metric_user_time.name,
                                    metric_system_time.name,
                                    metric_max_rss.name,
                                    metric_peak_memory.name,
                                    metric_disk_read.name,
                                    metric_disk_written.name,
                                    NULL};
    const char *name = series->metric.name;
    return same_text(name, primary)                 ? 0
           : same_text(name, metric_wall_time.name) ? 1
           : name_index(built_in, name, -1) >= 0    ? 2
                                                    : 3;
}

const struct series **series_to_show(const struct run *run)
{
    ARRAY(const struct series *) shown = {0};
    for (size_t b = 0; b < run->benchmarks.count; b++) {
        const struct benchmark *benchmark = run->benchmarks.items[b];
        const char *primary = benchmark_primary_metric(benchmark);
        for (int place = 0; place <= 3; place++)
            for (size_t i = 0; i < benchmark->series.count; i++)
                if (benchmark->series.items[i]->statistics &&
                    place_in_benchmark(benchmark->series.items[i], primary) == place)
                    *PUSH(shown) = benchmark->series.items[i];
    }
    *PUSH(shown) = NULL;
    return shown.items;
}

static const struct column statistics_columns[] = {
    {.name = "benchmark"}, {.name = "metric"}, {.name = "unit"}, {.name = "n"},      {.name = "mean"},
    {.name = "variance"},  {.name = "stddev"}, {.name = "min"},  {.name = "median"}, {.name = "max"},
};

struct statistics_row {
    struct cell cells[COUNT_OF(statistics_columns)];
};

/* A file of format 1 may hold names that differ only in a secret. */
static struct statistics_row statistics_row(const struct series *series, struct masked_names *names)
{
    const struct statistics *of = series->statistics;
    size_t name = masked_names_add(names, series->benchmark->name);
    return (struct statistics_row){
        {cell_text(names->shown.names.items[name]), cell_text(series->metric.name), cell_text(series->metric.unit),
         of->n ? cell_integer(of->n) : cell_text(NULL), cell_real(of->mean, NULL), cell_real(of->variance, NULL),
         cell_real(of->stddev, NULL), cell_real(of->min, NULL), cell_real(of->median, NULL), cell_real(of->max, NULL)}};
}

void write_statistics_table(const struct run *run, FILE *out)
{
    struct masked_names names = {0};
    const struct series **shown = series_to_show(run);
    struct table *table = table_open(out, FORMAT_CSV, statistics_columns, COUNT_OF(statistics_columns));
    for (size_t i = 0; shown[i]; i++)
        table_add_row(table, statistics_row(shown[i], &names).cells);
    table_close(table);
    masked_names_free(&names);
    free(shown);
}

static void write_pairs(struct json *json, const char *key, const struct pairs *pairs)
{
    json_begin_object(json, key);
    for (size_t i = 0; i < pairs->count; i++)
        json_text(json, pairs->items[i].key, pairs->items[i].value);
    json_end_object(json);
}

static void write_kernel_groups(struct json *json, const char *text)
{
    struct event_expression expression = {0};
    struct error unparsed;
    bool parsed = text && event_expression_parse(text, &expression, &unparsed);
    json_integer(json, "strong_group_count", parsed ? (int64_t)expression.strong_group_count : 0);
    json_integer(json, "weak_group_count", parsed ? (int64_t)expression.weak_group_count : 0);
    json_integer(json, "grouped_event_count", parsed ? (int64_t)expression.grouped_event_count : 0);
    json_begin_array(json, "kernel_event_groups");
    for (size_t i = 0; parsed && i < expression.items.count; i++) {
        const struct event_item *item = &expression.items.items[i];
        if (!item->is_group)
            continue;
        json_begin_object(json, NULL);
        json_begin_array(json, "events");
        for (size_t j = 0; j < item->events.count; j++)
            json_text(json, NULL, item->events.items[j].text);
        json_end_array(json);
        json_text(json, "constraint", item->weak ? "weak" : "strong");
        json_end_object(json);
    }
    json_end_array(json);
    if (parsed)
        event_expression_free(&expression);
}

static bool write_description(struct json *json, struct rows *run, bool in_full, struct error *err)
{
    if (rows_next(run)) {
        json_columns(json, run, 0);
        if (in_full)
            write_kernel_groups(json, rows_get(run, "event_expression").text);
    }
    return rows_close(run, err);
}

static void write_statistics(struct json *json, const struct run *run)
{
    struct masked_names names = {0};
    const struct series **shown = series_to_show(run);
    json_begin_array(json, "counters");
    for (size_t i = 0; shown[i]; i++) {
        const struct statistics *statistics = shown[i]->statistics;
        json_begin_object(json, NULL);
        json_row(json, statistics_columns, statistics_row(shown[i], &names).cells, COUNT_OF(statistics_columns));
        json_number(json, "relative_stddev", statistics->stddev == 0 ? 0 : statistics->stddev / fabs(statistics->mean));
        json_text(json, "stability", stability_name(statistics));
        json_end_object(json);
    }
    json_end_array(json);
    masked_names_free(&names);
    free(shown);
}

static void write_ratios(struct json *json, const struct run *run)
{
    json_begin_array(json, "derived");
    for (size_t b = 0; b < run->benchmarks.count; b++) {
        const struct benchmark *benchmark = run->benchmarks.items[b];
        for (size_t i = 0; i < benchmark->ratios.count; i++) {
            json_begin_object(json, NULL);
            json_text(json, "benchmark", benchmark->name);
            json_text(json, "metric", benchmark->ratios.items[i].name);
            json_number(json, "value", benchmark->ratios.items[i].value);
            json_integer(json, "same_execution", benchmark->ratios.items[i].same_execution);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void write_caveats(struct json *json, const struct caveats *caveats)
{
    json_begin_array(json, "caveats");
    for (enum caveat_kind kind = 0; caveat_names[kind]; kind++) {
        for (size_t i = 0; i < caveats->count; i++) {
            if (caveats->items[i].kind != kind)
                continue;
            json_begin_object(json, NULL);
            json_text(json, "kind", caveat_names[kind]);
            json_text(json, "benchmark", caveats->items[i].benchmark);
            json_text(json, "metric", caveats->items[i].metric);
            json_text(json, "message", caveats->items[i].message);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static bool write_repetitions(struct json *json, struct rows *samples, struct error *err)
{
    json_begin_array(json, "repetitions");
    for (bool more = rows_next(samples); more;) {
        int64_t repetition = rows_field(samples, 0).integer;
        json_begin_object(json, NULL);
        json_integer(json, "repetition", repetition);
        json_begin_array(json, "counters");
        for (; more && rows_field(samples, 0).integer == repetition; more = rows_next(samples)) {
            json_begin_object(json, NULL);
            json_columns(json, samples, 1);
            json_end_object(json);
        }
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
    return rows_close(samples, err);
}

bool write_run_document(struct store *store, const struct run *run, bool in_full, FILE *out, struct error *err)
{
    struct json json = {.out = out, .indented_depth = in_full ? 4 : 2};
    json_begin_object(&json, NULL);
    bool ok = write_description(&json, store_rows(store, ROWS_RUN, run->id), in_full, err);
    write_pairs(&json, "tags", &run->tags);
    write_pairs(&json, "host_facts", &run->facts);
    if (in_full)
        ok = ok && json_rows(&json, "event_groups", store_rows(store, ROWS_RUN_EVENT_GROUPS, run->id), err) &&
             write_repetitions(&json, store_rows(store, ROWS_RUN_SAMPLES, run->id), err);
    write_statistics(&json, run);
    write_ratios(&json, run);
    write_run_functions(&json, run);
    write_caveats(&json, &run->caveats);
    json_end_object(&json);
    return ok;
}

bool write_run_summary(struct store *store, int64_t run_id, FILE *out, struct error *err)
{
    struct run *run = store_read_run(store, run_id, RUN_STATISTICS, NULL, err);
    bool ok = run && write_run_document(store, run, true, out, err);
    run_free(run);
    return ok;
}
