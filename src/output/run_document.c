#include "output/run_document.h"

#include <math.h>

#include "output/rows.h"
#include "plan/events.h"

static bool write_pairs(struct json *json, const char *key, struct rows *rows, struct error *err)
{
    json_begin_object(json, key);
    while (rows_next(rows))
        json_text(json, rows_field(rows, 0).text, rows_field(rows, 1).text);
    json_end_object(json);
    return rows_close(rows, err);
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

static bool write_description(struct json *json, struct rows *run, enum run_detail detail, struct error *err)
{
    if (rows_next(run)) {
        json_columns(json, run, 0);
        if (detail == RUN_SUMMARY)
            write_kernel_groups(json, rows_get(run, "event_expression").text);
    }
    return rows_close(run, err);
}

static const char *stability(double stddev, double spread)
{
    if (isnan(stddev))
        return "unknown";
    return spread <= 0.02 ? "stable" : spread <= 0.1 ? "variable" : "unstable";
}

static bool write_statistics(struct json *json, struct rows *stats, struct error *err)
{
    json_begin_array(json, "counters");
    while (rows_next(stats)) {
        double stddev = rows_get(stats, "stddev").real;
        double spread = stddev == 0 ? 0 : stddev / fabs(rows_get(stats, "mean").real);
        json_begin_object(json, NULL);
        json_columns(json, stats, 0);
        json_number(json, "relative_stddev", spread);
        json_text(json, "stability", stability(stddev, spread));
        json_end_object(json);
    }
    json_end_array(json);
    return rows_close(stats, err);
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

bool write_run_document(struct store *store, int64_t run_id, enum run_detail detail, FILE *out, struct error *err)
{
    struct json json = {.out = out, .indented_depth = detail == RUN_SUMMARY ? 4 : 2};
    json_begin_object(&json, NULL);
    bool ok = write_description(&json, store_rows(store, ROWS_RUN, run_id), detail, err) &&
              write_pairs(&json, "tags", store_rows(store, ROWS_RUN_TAGS, run_id), err) &&
              write_pairs(&json, "host_facts", store_rows(store, ROWS_RUN_FACTS, run_id), err);
    if (detail == RUN_SUMMARY)
        ok = ok && json_rows(&json, "event_groups", store_rows(store, ROWS_RUN_EVENT_GROUPS, run_id), err) &&
             write_repetitions(&json, store_rows(store, ROWS_RUN_SAMPLES, run_id), err);
    ok = ok && write_statistics(&json, store_rows(store, ROWS_RUN_STATS, run_id), err) &&
         json_rows(&json, "derived", store_rows(store, ROWS_RUN_RATIOS, run_id), err) &&
         json_rows(&json, "caveats", store_rows(store, ROWS_RUN_CAVEATS, run_id), err);
    json_end_object(&json);
    return ok;
}
