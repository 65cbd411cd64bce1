/* Ending runs: their statistics, their ratios, and the caveats that only a whole run shows. */
#include "model/steadiness.h"
#include "store/connection.h"

static bool add_rules(struct store *store, struct error *err)
{
    bool ok = true;
    for (const struct ratio_rule *rule = ratio_rules; ok && rule->name; rule++) {
        struct query q = query_start(store, sql_closing_rule_add);
        query_bind_bytes(&q, ":name", rule->name, -1);
        query_bind_bytes(&q, ":above", rule->above, -1);
        query_bind_bytes(&q, ":below", rule->below, -1);
        query_bind_real(&q, ":scale", rule->scale);
        query_bind_int(&q, ":per_clock", rule->is_per_clock);
        ok = query_run(&q, err);
    }
    return ok;
}

static bool check_primary(const struct query *row, struct error *err)
{
    struct statistics statistics = statistics_at(row, 3);
    struct series series = {.metric = metric_at(row, 10, NULL), .statistics = &statistics};
    struct query q = query_start(row->store, sql_closing_values);
    query_bind_int(&q, ":measurement_id", query_int(row, 2));
    while (query_next(&q))
        *PUSH(series.observations) = (struct observation){.value = query_real(&q, 0)};
    struct caveats found = {0};
    find_scatter(&series, &found);
    bool ok = query_finish(&q, err) &&
              (!found.count || store_add_caveat(row->store, query_int(row, 0), query_int(row, 1), found.items, err));
    caveats_free(&found);
    free(series.observations.items);
    return ok;
}

static bool add_caveats(struct store *store, struct error *err)
{
    bool ok = true;
    struct query q = query_start(store, sql_closing_primaries);
    while (ok && query_next(&q))
        ok = check_primary(&q, err);
    if (!query_finish(&q, err) || !ok)
        return false;
    struct caveats single = {0};
    add_single_repetition(&single);
    q = query_start(store, sql_closing_unrepeated);
    while (ok && query_next(&q))
        ok = store_add_caveat(store, query_int(&q, 0), 0, single.items, err);
    caveats_free(&single);
    return query_finish(&q, err) && ok;
}

bool store_close_runs(struct store *store, const int64_t *run_ids, size_t count, struct error *err)
{
    bool ok = query_script(store, sql_closing_begin, NULL, err) && add_rules(store, err);
    for (size_t i = 0; ok && i < count; i++) {
        struct query q = query_start(store, sql_closing_add);
        query_bind_int(&q, ":run", run_ids[i]);
        ok = query_run(&q, err);
    }
    return ok && query_script(store, sql_closing_statistics, NULL, err) &&
           query_script(store, sql_closing_ratios, NULL, err) && add_caveats(store, err);
}
