#include "store/comparisons.h"

#include <math.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "store/connection.h"

static void bind_finite(struct query *q, const char *name, double value)
{
    query_bind_real(q, name, isfinite(value) ? value : NAN);
}

static void bind_runs(struct query *q, const struct comparison *comparison)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        struct buffer ids = {0}; /* a JSON array */
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            buffer_printf(&ids, "%c%lld", i ? ',' : '[', (long long)comparison->sides[side].runs.items[i]->id);
        buffer_add_char(&ids, ']');
        query_bind_owned(q, side == BASE ? ":base_runs" : ":candidate_runs", buffer_take(&ids));
    }
}

static void bind_settings(struct query *q, const struct comparison *comparison)
{
    query_bind_text(q, ":deciding_metric", comparison->metric);
    query_bind_real(q, ":threshold", comparison->threshold);
    query_bind_real(q, ":noise", comparison->settings.noise);
}

static struct query result_query(struct store *store, const char *sql, int64_t id, size_t ordinal,
                                 const struct result *result)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":comparison_id", id);
    query_bind_int(&q, ":ordinal", (int64_t)ordinal + 1);
    const struct judgement *judgement = &result->judgement;
    query_bind_int(&q, ":base_benchmark_id", result->match->benchmark[BASE]->id);
    query_bind_int(&q, ":benchmark_id", result->match->benchmark[CANDIDATE]->id);
    query_bind_int(&q, ":metric_id", result->metric_id);
    bind_finite(&q, ":base", judgement->value[BASE]);
    bind_finite(&q, ":candidate", judgement->value[CANDIDATE]);
    bind_finite(&q, ":ratio", judgement->ratio.estimate);
    bind_finite(&q, ":ratio_low", judgement->ratio.low);
    bind_finite(&q, ":ratio_high", judgement->ratio.high);
    query_bind_int(&q, ":n_base", judgement->n[BASE]);
    query_bind_int(&q, ":n_candidate", judgement->n[CANDIDATE]);
    query_bind_text(&q, ":method", method_names[judgement->method]);
    query_bind_text(&q, ":verdict", verdict_names[judgement->verdict]);
    query_bind_int(&q, ":decides", result->decides);
    bind_finite(&q, ":confidence", judgement->confidence);
    query_bind_text(&q, ":why", same_text(result->metric.name, metric_wall_time.name) ? result->match->why : NULL);
    return q;
}

static bool find_repeat(struct store *store, const struct comparison *comparison, bool *repeats, struct error *err)
{
    struct query q = query_start(store, sql_comparison_last);
    bind_runs(&q, comparison);
    bind_settings(&q, comparison);
    query_bind_int(&q, ":result_count", (int64_t)comparison->results.count);
    int64_t id;
    bool ok = query_run_for_int(&q, &id, err);
    for (size_t i = 0; ok && id && i < comparison->results.count; i++) {
        q = result_query(store, sql_comparison_result_find, id, i, &comparison->results.items[i]);
        ok = query_run_for_int(&q, &id, err);
    }
    *repeats = ok && id;
    return ok;
}

static bool add_details(struct store *store, int64_t id, const struct comparison *comparison, struct error *err)
{
    struct query q = query_start(store, sql_comparison_runs_add);
    query_bind_int(&q, ":comparison_id", id);
    bind_runs(&q, comparison);
    bool ok = query_run(&q, err);
    for (size_t i = 0; ok && i < comparison->results.count; i++) {
        q = result_query(store, sql_comparison_result_add, id, i, &comparison->results.items[i]);
        ok = query_run(&q, err);
    }
    for (size_t i = 0; ok && i < comparison->caveats.count; i++) {
        q = query_start(store, sql_comparison_caveat_add);
        query_bind_int(&q, ":comparison_id", id);
        query_bind_int(&q, ":ordinal", (int64_t)i + 1);
        query_bind_text(&q, ":kind", caveat_names[comparison->caveats.items[i].kind]);
        query_bind_text(&q, ":message", comparison->caveats.items[i].message);
        ok = query_run(&q, err);
    }
    return ok;
}

static bool add_comparison(struct store *store, const struct comparison *comparison, struct error *err)
{
    struct uuid uuid = uuid_random();
    struct query q = query_start(store, sql_comparison_add);
    query_bind_text(&q, ":uuid", uuid.text);
    query_bind_real(&q, ":time", unix_seconds());
    const char letter[] = {comparison->letter, 0};
    query_bind_text(&q, ":letter", letter);
    query_bind_text(&q, ":summary", comparison->summary);
    bind_settings(&q, comparison);
    int64_t id;
    return query_run_for_int(&q, &id, err) && add_details(store, id, comparison, err);
}

bool store_save_comparison(struct store *store, struct comparison *comparison, struct error *err)
{
    for (size_t i = 0; i < comparison->results.count; i++) { /* a metric that is only implied may be new to the file */
        struct result *result = &comparison->results.items[i];
        const struct series *series = result->series[CANDIDATE].items[0];
        result->metric_id = series->metric_id;
        if (!store_know_metric(store, &series->metric, &result->metric_id, err))
            return false;
    }
    bool repeats = false;
    if (!store_begin_reading(store, err) || !store_end(store, find_repeat(store, comparison, &repeats, err), err))
        return false;
    return repeats || (store_begin(store, err) && store_end(store, add_comparison(store, comparison, err), err));
}
