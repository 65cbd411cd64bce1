#include "store/comparisons.h"

#include <math.h>

#include "base/clock.h"
#include "store/query.h"

static void bind_finite(struct query *q, const char *name, double value)
{
    query_bind_real(q, name, isfinite(value) ? value : NAN);
}

static void bind_runs(struct query *q, const struct stored_comparison *comparison)
{
    query_bind_text(q, ":base_runs", comparison->base_runs);
    query_bind_text(q, ":candidate_runs", comparison->candidate_runs);
}

static void bind_settings(struct query *q, const struct stored_comparison *comparison)
{
    query_bind_text(q, ":deciding_metric", comparison->deciding_metric);
    query_bind_real(q, ":threshold", comparison->threshold);
    query_bind_real(q, ":noise", comparison->noise);
}

static struct query result_query(struct store *store, const char *sql, int64_t id, size_t ordinal,
                                 const struct stored_result *result)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":comparison_id", id);
    query_bind_int(&q, ":ordinal", (int64_t)ordinal + 1);
    query_bind_int(&q, ":base_benchmark_id", result->base_benchmark_id);
    query_bind_int(&q, ":benchmark_id", result->benchmark_id);
    query_bind_int(&q, ":metric_id", result->metric_id);
    bind_finite(&q, ":base", result->base);
    bind_finite(&q, ":candidate", result->candidate);
    bind_finite(&q, ":ratio", result->ratio);
    bind_finite(&q, ":ratio_low", result->ratio_low);
    bind_finite(&q, ":ratio_high", result->ratio_high);
    query_bind_int(&q, ":n_base", result->n_base);
    query_bind_int(&q, ":n_candidate", result->n_candidate);
    query_bind_text(&q, ":method", result->method);
    query_bind_text(&q, ":verdict", result->verdict);
    return q;
}

static bool find_repeat(struct store *store, const struct stored_comparison *comparison, bool *repeats,
                        struct error *err)
{
    struct query q = query_start(store, sql_comparison_last);
    bind_runs(&q, comparison);
    bind_settings(&q, comparison);
    query_bind_int(&q, ":result_count", (int64_t)comparison->result_count);
    int64_t id;
    bool ok = query_run_for_int(&q, &id, err);
    for (size_t i = 0; ok && id && i < comparison->result_count; i++) {
        q = result_query(store, sql_comparison_result_find, id, i, &comparison->results[i]);
        ok = query_run_for_int(&q, &id, err);
    }
    *repeats = ok && id;
    return ok;
}

static bool add_details(struct store *store, int64_t id, const struct stored_comparison *comparison, struct error *err)
{
    struct query q = query_start(store, sql_comparison_runs_add);
    query_bind_int(&q, ":comparison_id", id);
    bind_runs(&q, comparison);
    bool ok = query_run(&q, err);
    for (size_t i = 0; ok && i < comparison->result_count; i++) {
        q = result_query(store, sql_comparison_result_add, id, i, &comparison->results[i]);
        ok = query_run(&q, err);
    }
    for (size_t i = 0; ok && i < comparison->caveat_count; i++) {
        q = query_start(store, sql_comparison_caveat_add);
        query_bind_int(&q, ":comparison_id", id);
        query_bind_int(&q, ":ordinal", (int64_t)i + 1);
        query_bind_text(&q, ":kind", comparison->caveats[i].kind);
        query_bind_text(&q, ":message", comparison->caveats[i].message);
        ok = query_run(&q, err);
    }
    return ok;
}

static bool add_comparison(struct store *store, const struct stored_comparison *comparison, struct error *err)
{
    struct uuid uuid = uuid_random();
    struct query q = query_start(store, sql_comparison_add);
    query_bind_text(&q, ":uuid", uuid.text);
    query_bind_real(&q, ":time", unix_seconds());
    query_bind_text(&q, ":summary", comparison->summary);
    bind_settings(&q, comparison);
    int64_t id;
    return query_run_for_int(&q, &id, err) && add_details(store, id, comparison, err);
}

bool store_save_comparison(struct store *store, const struct stored_comparison *comparison, struct error *err)
{
    bool repeats = false;
    if (!store_begin_reading(store, err) || !store_end(store, find_repeat(store, comparison, &repeats, err), err))
        return false;
    return repeats || (store_begin(store, err) && store_end(store, add_comparison(store, comparison, err), err));
}
