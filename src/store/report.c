#include "store/report.h"

#include "base/number.h"
#include "store/connection.h"
#include "store/run_reader.h"

/* These keep the comparisons' share of a report to a few megabytes. */
enum { MOST_COMPARISONS = 200, MOST_RESULTS = 8000, MOST_VALUES = 1000000 };

enum { MOST_OLDER_CAVEATS = 300, SHORT_SERIES = 5 };

bool store_read_setup(struct store *store, struct run *run, struct error *err)
{
    struct query q = query_start(store, sql_report_run_setup);
    query_bind_int(&q, ":run_id", run->id);
    while (query_next(&q))
        pairs_set(&run->facts, query_text(&q, 0), query_text(&q, 1));
    return query_finish(&q, err);
}

bool store_read_setups(struct store *store, struct history *history, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < history->runs.count; i++)
        ok = !history->runs.items[i]->in_history.is_recent || store_read_setup(store, history->runs.items[i], err);
    return ok;
}

bool store_read_run_caveats(struct store *store, struct history *history, struct error *err)
{
    bool ok = true, *is_newest = xcalloc(history->runs.count, sizeof *is_newest);
    for (size_t i = 0; i < history->series.count; i++)
        is_newest[history_newest_run(&history->series.items[i])->in_history.order] = true;
    for (size_t i = history->runs.count, older = 0; ok && i-- > 0;) {
        struct run *run = history->runs.items[i];
        if (!run->in_history.is_recent || (!is_newest[i] && older >= MOST_OLDER_CAVEATS))
            continue;
        struct query q = query_start(store, sql_report_run_caveats);
        query_bind_int(&q, ":run_id", run->id);
        while (query_next(&q))
            caveats_add(&run->caveats, name_index(caveat_names, query_text(&q, 0), CAVEAT_OTHER), query_text(&q, 1),
                        query_text(&q, 2), "%s", query_text(&q, 3));
        older += is_newest[i] ? 0 : run->caveats.count;
        ok = query_finish(&q, err);
    }
    free(is_newest);
    return ok;
}

static struct query start_for_newest(struct store *store, const char *sql, const struct history_series *series)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":run_id", history_newest_run(series)->id);
    query_bind_int(&q, ":benchmark_id", series->benchmark_id);
    return q;
}

static bool read_newest_result(struct store *store, const struct history_series *series, struct newest_result *result,
                               struct error *err)
{
    struct query q = start_for_newest(store, sql_report_parameters, series);
    while (query_next(&q))
        pairs_set(&result->parameters, query_text(&q, 0), query_text(&q, 1));
    if (!query_finish(&q, err))
        return false;
    if (!series->is_primary && series->points.count > SHORT_SERIES)
        return true;
    int64_t measurement_id;
    q = start_for_newest(store, sql_report_measurement, series);
    query_bind_int(&q, ":metric_id", series->metric_id);
    if (!query_run_for_int(&q, &measurement_id, err))
        return false;
    q = query_start(store, sql_read_observations);
    query_bind_int(&q, ":measurement_id", measurement_id);
    while (query_next(&q))
        *PUSH(result->values) = query_real(&q, 0);
    return query_finish(&q, err);
}

bool store_read_newest_results(struct store *store, const struct history *history, struct newest_result **results,
                               struct error *err)
{
    *results = xcalloc(history->series.count, sizeof **results);
    bool ok = true;
    for (size_t i = 0; ok && i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        ok = !history_has_recent_run(series) || read_newest_result(store, series, &(*results)[i], err);
    }
    return ok;
}

void newest_results_free(struct newest_result *results, size_t count)
{
    for (size_t i = 0; results && i < count; i++) {
        free(results[i].values.items);
        pairs_free(&results[i].parameters);
    }
    free(results);
}

struct comparison_reading {
    struct store *store;
    int64_t benchmark_id;
    struct name_set recent_runs;
    size_t result_count, value_count;
};

static struct query start_for(struct store *store, const char *sql, const struct comparison *comparison)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":comparison_id", comparison->id);
    return q;
}

/* Reads none unless one of them is recent. */
static bool read_runs(const struct comparison_reading *reading, struct comparison *comparison, struct error *err)
{
    bool is_recent = false;
    struct query q = start_for(reading->store, sql_report_comparison_runs, comparison);
    while (query_next(&q))
        is_recent |= name_set_find(&reading->recent_runs, whole_number(query_int(&q, 1)).text) != NAME_ABSENT;
    bool ok = query_finish(&q, err);
    q = start_for(reading->store, sql_report_comparison_runs, comparison);
    while (ok && is_recent && query_next(&q)) {
        struct run *run = store_read_run(reading->store, query_int(&q, 1), RUN_OBSERVATIONS, NULL, err);
        enum role side = query_int(&q, 0) ? CANDIDATE : BASE;
        ok = run;
        if (ok)
            *PUSH(comparison->sides[side].runs) = *PUSH(comparison->owned_runs) = run;
    }
    return query_finish(&q, err) && ok;
}

static void take_result(struct comparison_reading *reading, const struct query *q, struct comparison *comparison)
{
    struct match match = {.first_result = comparison->results.count, .result_count = 1};
    struct result result = {
        .metric = metric_at(q, 14, &comparison->owned_runs.items[0]->texts),
        .decides = query_int(q, 11),
        .judgement = {.value = {query_real(q, 2), query_real(q, 3)},
                      .n = {query_int(q, 4), query_int(q, 5)},
                      .ratio = {query_real(q, 6), query_real(q, 7), query_real(q, 8)},
                      .confidence = query_real(q, 12),
                      .method = name_index(method_names, query_text(q, 9), METHOD_ALLOWANCE),
                      .verdict = name_index(verdict_names, query_text(q, 10), VERDICT_INCONCLUSIVE)}};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        struct occurrences found = selection_find(&comparison->sides[side], query_text(q, side));
        for (size_t i = 0; i < found.count; i++) {
            const struct series *series = benchmark_find_series(found.items[i], result.metric.name);
            if (series) {
                *PUSH(result.series[side]) = series;
                match.benchmark[side] = series->benchmark;
                reading->value_count += series->observations.count;
            }
        }
    }
    if (!match.benchmark[BASE] || !match.benchmark[CANDIDATE]) {
        result_free(&result);
        return;
    }
    match.title = xstrdup(match.benchmark[CANDIDATE]->name);
    match.why = xstrdup(query_text(q, 13));
    *PUSH(comparison->matches) = match;
    *PUSH(comparison->results) = result;
}

/* Leaves a comparison that the report has no use for without results. */
static bool read_details(struct comparison_reading *reading, struct comparison *comparison, struct error *err)
{
    if (!read_runs(reading, comparison, err))
        return false;
    selection_index(&comparison->sides[BASE]);
    selection_index(&comparison->sides[CANDIDATE]);
    struct query q = start_for(reading->store, sql_report_comparison_results, comparison);
    query_bind_nonzero(&q, ":benchmark_id", reading->benchmark_id);
    while (comparison->owned_runs.count && query_next(&q))
        take_result(reading, &q, comparison);
    for (size_t i = 0; i < comparison->results.count; i++)
        comparison->results.items[i].match = &comparison->matches.items[i];
    reading->result_count += comparison->results.count;
    if (!query_finish(&q, err))
        return false;
    q = start_for(reading->store, sql_report_comparison_caveats, comparison);
    while (query_next(&q))
        caveats_add(&comparison->caveats, name_index(caveat_names, query_text(&q, 0), CAVEAT_OTHER), NULL, NULL, "%s",
                    query_text(&q, 1));
    return query_finish(&q, err);
}

bool store_read_comparisons(struct store *store, const struct history *history, int64_t benchmark_id,
                            struct comparisons *comparisons, bool *has_older, struct error *err)
{
    struct comparison_reading reading = {.store = store, .benchmark_id = benchmark_id};
    for (size_t i = 0; i < history->runs.count; i++) {
        if (history->runs.items[i]->in_history.is_recent)
            name_set_add(&reading.recent_runs, whole_number(history->runs.items[i]->id).text);
    }
    struct query q = query_start(store, sql_report_comparisons);
    bool ok = true;
    while (ok && query_next(&q)) {
        *has_older = comparisons->count >= MOST_COMPARISONS || reading.result_count >= MOST_RESULTS ||
                     reading.value_count >= MOST_VALUES;
        if (*has_older)
            break;
        struct comparison comparison = {.id = query_int(&q, 0),
                                        .letter = *query_text(&q, 5),
                                        .settings = {.direction = DIRECTION_NONE, .noise = query_real(&q, 6)},
                                        .time = query_real(&q, 1),
                                        .threshold = query_real(&q, 2),
                                        .metric = xstrdup(query_text(&q, 3)),
                                        .summary = xstrdup(query_text(&q, 4))};
        ok = read_details(&reading, &comparison, err);
        if (comparison.results.count)
            *PUSH(*comparisons) = comparison;
        else
            comparison_free(&comparison);
    }
    name_set_free(&reading.recent_runs);
    return query_finish(&q, err) && ok;
}
