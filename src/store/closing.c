/* Ending runs: their statistics, their ratios, and the caveats that only a whole run shows. */
#include <math.h>

#include "model/steadiness.h"
#include "stats/describe.h"
#include "store/connection.h"

static bool add_rule(struct store *store, const struct ratio_rule *rule, const char *above, const char *below,
                     struct error *err)
{
    struct query q = query_start(store, sql_closing_rule_add);
    query_bind_bytes(&q, ":name", rule->name, -1);
    query_bind_bytes(&q, ":above", above, -1);
    query_bind_bytes(&q, ":below", below, -1);
    query_bind_real(&q, ":scale", rule->scale);
    query_bind_int(&q, ":per_clock", rule->is_per_clock);
    return query_run(&q, err);
}

static bool add_rules(struct store *store, struct error *err)
{
    bool ok = true;
    for (const struct ratio_rule *rule = ratio_rules; ok && rule->name; rule++) {
        char *above = metric_other_name(rule->above), *below = metric_other_name(rule->below);
        ok = add_rule(store, rule, rule->above, rule->below, err) &&
             (!above || add_rule(store, rule, above, rule->below, err)) &&
             (!below || add_rule(store, rule, rule->above, below, err));
        free(above);
        free(below);
    }
    return ok;
}

struct values {
    double *items;
    size_t count, capacity;
};

/* Leaves the values in rising order. */
static bool write_statistics(struct store *store, int64_t measurement_id, struct values *values,
                             struct statistics *statistics, struct error *err)
{
    struct query q = query_start(store, sql_closing_values);
    query_bind_int(&q, ":id", measurement_id);
    while (query_next(&q))
        *PUSH(*values) = query_real(&q, 0);
    if (!query_finish(&q, err))
        return false;
    size_t count = values->count;
    if (!count)
        return true;
    const double *sorted = values->items;
    sort_values(values->items, count);
    double variance = variance_of(sorted, count);
    *statistics = (struct statistics){.n = (int64_t)count,
                                      .mean = mean_of(sorted, count),
                                      .variance = variance,
                                      .stddev = sqrt(variance),
                                      .min = sorted[0],
                                      .max = sorted[count - 1],
                                      .median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2};
    q = query_start(store, sql_closing_statistics);
    query_bind_int(&q, ":id", measurement_id);
    query_bind_int(&q, ":n", statistics->n);
    query_bind_real(&q, ":mean", statistics->mean);
    query_bind_real(&q, ":variance", statistics->variance);
    query_bind_real(&q, ":stddev", statistics->stddev);
    query_bind_real(&q, ":min", statistics->min);
    query_bind_real(&q, ":median", statistics->median);
    query_bind_real(&q, ":max", statistics->max);
    return query_run(&q, err);
}

static bool close_measurement(const struct query *row, int64_t run_id, struct values *values, bool *has_repeats,
                              struct error *err)
{
    bool is_summary = query_int(row, 2), is_primary = query_int(row, 3);
    struct statistics statistics = statistics_at(row, 4);
    struct metric metric = metric_at(row, 11, NULL);
    int64_t benchmark_id = query_int(row, 1);
    values->count = 0;
    if (isnan(statistics.mean) && !write_statistics(row->store, query_int(row, 0), values, &statistics, err))
        return false;
    *has_repeats |= statistics.n > 1 || (is_summary && !statistics.n);
    struct caveats found = {0};
    if (is_primary && statistics.stddev > 0)
        find_scatter(&metric, &statistics, values->items, values->count, &found);
    bool ok = !found.count || store_add_caveat(row->store, run_id, benchmark_id, found.items, err);
    caveats_free(&found);
    return ok;
}

static bool close_measurements(struct store *store, int64_t run_id, bool *has_repeats, struct error *err)
{
    bool ok = true;
    struct values values = {0};
    struct query q = query_start(store, sql_closing_measurements);
    query_bind_int(&q, ":run", run_id);
    while (ok && query_next(&q))
        ok = close_measurement(&q, run_id, &values, has_repeats, err);
    free(values.items);
    return query_finish(&q, err) && ok;
}

static bool close_run(struct store *store, const struct closing_run *run, struct error *err)
{
    bool has_repeats = false;
    if (!run->has_only_lone_values && !close_measurements(store, run->id, &has_repeats, err))
        return false;
    int64_t is_unrepeated;
    struct query q = query_start(store, sql_closing_unrepeated);
    query_bind_int(&q, ":run", run->id);
    query_bind_int(&q, ":has_repeats", has_repeats);
    if (!query_run_for_int(&q, &is_unrepeated, err))
        return false;
    struct caveats single = {0};
    if (is_unrepeated)
        add_single_repetition(&single);
    bool ok = !is_unrepeated || store_add_caveat(store, run->id, 0, single.items, err);
    caveats_free(&single);
    return ok;
}

bool store_close_runs(struct store *store, const struct closing_run *runs, size_t count, struct error *err)
{
    bool ok = query_script(store, sql_closing_begin, NULL, err) && add_rules(store, err);
    for (size_t i = 0; ok && i < count; i++) {
        struct query q = query_start(store, sql_closing_add);
        query_bind_int(&q, ":run", runs[i].id);
        ok = query_run(&q, err) && close_run(store, &runs[i], err);
    }
    return ok && query_script(store, sql_closing_ratios, NULL, err);
}
