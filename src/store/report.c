#include "store/report.h"

#include "base/number.h"
#include "store/query.h"

/* These keep the comparisons' share of a report to a few megabytes. */
enum { MOST_COMPARISONS = 200, MOST_RESULTS = 8000, MOST_VALUES = 150000, MOST_VALUES_A_SIDE = 200 };

bool store_read_setups(struct store *store, struct history *history, struct error *err)
{
    for (size_t i = 0; i < history->runs.count; i++) {
        struct history_run *run = history->runs.items[i];
        if (!run->is_recent)
            continue;
        struct query q = query_start(store, sql_report_run_setup);
        query_bind_int(&q, ":run_id", run->id);
        run->setup = query_next(&q) ? xstrdup(query_text(&q, 0)) : NULL;
        if (!query_finish(&q, err))
            return false;
    }
    return true;
}

struct reading {
    struct store *store;
    int64_t benchmark_id;
    struct name_set recent_runs;
    size_t result_count, value_count;
};

static struct query start_for(const struct reading *reading, const char *sql, const struct past_comparison *comparison)
{
    struct query q = query_start(reading->store, sql);
    query_bind_int(&q, ":comparison_id", comparison->id);
    return q;
}

static char *text_at(const struct query *q, int column)
{
    return xstrdup(query_text(q, column));
}

static bool read_runs(const struct reading *reading, struct past_comparison *comparison, bool *is_recent,
                      struct error *err)
{
    struct query q = start_for(reading, sql_report_comparison_runs, comparison);
    while (query_next(&q)) {
        int64_t id = query_int(&q, 1);
        *PUSH(comparison->runs) = (struct past_run){
            (int)query_int(&q, 0), id, text_at(&q, 2), text_at(&q, 3), text_at(&q, 4), text_at(&q, 5)};
        *is_recent = *is_recent || name_set_find(&reading->recent_runs, whole_number(id).text) != NAME_ABSENT;
    }
    return query_finish(&q, err);
}

static struct past_side side_at(const struct query *q, int column)
{
    return (struct past_side){query_int(q, column), text_at(q, column + 1), query_real(q, column + 2),
                              .n = query_int(q, column + 3)};
}

static bool read_results(const struct reading *reading, struct past_comparison *comparison, struct error *err)
{
    struct query q = start_for(reading, sql_report_comparison_results, comparison);
    query_bind_nonzero(&q, ":benchmark_id", reading->benchmark_id);
    while (query_next(&q)) {
        *PUSH(comparison->results) = (struct past_result){.metric_id = query_int(&q, 0),
                                                          .metric = text_at(&q, 1),
                                                          .unit = text_at(&q, 2),
                                                          .method = text_at(&q, 3),
                                                          .verdict = text_at(&q, 4),
                                                          .ratio = query_real(&q, 5),
                                                          .ratio_low = query_real(&q, 6),
                                                          .ratio_high = query_real(&q, 7),
                                                          .sides = {side_at(&q, 8), side_at(&q, 12)}};
    }
    return query_finish(&q, err);
}

static bool read_caveats(const struct reading *reading, struct past_comparison *comparison, struct error *err)
{
    struct query q = start_for(reading, sql_report_comparison_caveats, comparison);
    while (query_next(&q))
        *PUSH(comparison->caveats) = (struct past_caveat){text_at(&q, 0), text_at(&q, 1)};
    return query_finish(&q, err);
}

static void keep_quantiles(struct past_side *side)
{
    if (side->values.count <= MOST_VALUES_A_SIDE)
        return;
    for (size_t i = 0; i < MOST_VALUES_A_SIDE; i++)
        side->values.items[i] = side->values.items[i * (side->values.count - 1) / (MOST_VALUES_A_SIDE - 1)];
    side->values.count = side->values.capacity = MOST_VALUES_A_SIDE;
    side->values.items = xrealloc(side->values.items, MOST_VALUES_A_SIDE, sizeof *side->values.items);
}

static bool read_values(struct reading *reading, const struct past_comparison *comparison, struct past_result *result,
                        struct error *err)
{
    for (int i = 0; i < PAST_SIDES; i++) {
        struct past_side *side = &result->sides[i];
        struct query q = start_for(reading, sql_report_comparison_values, comparison);
        query_bind_text(&q, ":side", i == PAST_BASE ? "base" : "candidate");
        query_bind_int(&q, ":benchmark_id", side->benchmark_id);
        query_bind_int(&q, ":metric_id", result->metric_id);
        while (query_next(&q))
            *PUSH(side->values) = query_real(&q, 0);
        if (!query_finish(&q, err))
            return false;
        keep_quantiles(side);
        reading->value_count += side->values.count;
    }
    return true;
}

/* Leaves a comparison that the report has no use for without results. */
static bool read_details(struct reading *reading, struct past_comparison *comparison, struct error *err)
{
    bool is_recent = false;
    bool ok = read_runs(reading, comparison, &is_recent, err) &&
              (!is_recent || (read_results(reading, comparison, err) && read_caveats(reading, comparison, err)));
    for (size_t i = 0; ok && i < comparison->results.count; i++)
        ok = read_values(reading, comparison, &comparison->results.items[i], err);
    reading->result_count += comparison->results.count;
    return ok;
}

bool store_read_past_comparisons(struct store *store, const struct history *history, int64_t benchmark_id,
                                 struct past_comparisons *comparisons, struct error *err)
{
    struct reading reading = {.store = store, .benchmark_id = benchmark_id};
    for (size_t i = 0; i < history->runs.count; i++) {
        if (history->runs.items[i]->is_recent)
            name_set_add(&reading.recent_runs, whole_number(history->runs.items[i]->id).text);
    }
    struct query q = query_start(store, sql_report_comparisons);
    bool ok = true;
    while (ok && query_next(&q)) {
        comparisons->has_older = comparisons->list.count >= MOST_COMPARISONS || reading.result_count >= MOST_RESULTS ||
                                 reading.value_count >= MOST_VALUES;
        if (comparisons->has_older)
            break;
        struct past_comparison comparison = {query_int(&q, 0), query_real(&q, 1), query_real(&q, 2), text_at(&q, 3),
                                             .summary = text_at(&q, 4)};
        ok = read_details(&reading, &comparison, err);
        if (comparison.results.count)
            *PUSH(comparisons->list) = comparison;
        else
            past_comparison_free(&comparison);
    }
    name_set_free(&reading.recent_runs);
    return query_finish(&q, err) && ok;
}
