#include "store/history.h"
#include "store/query.h"

static struct query start_for_series(struct store *store, const char *sql, const struct history_series *series)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":benchmark_id", series->benchmark_id);
    query_bind_int(&q, ":metric_id", series->metric_id);
    return q;
}

bool store_clear_change_points(struct store *store, const struct history_series *series, struct error *err)
{
    struct query q = start_for_series(store, sql_change_point_clear, series);
    query_bind_int(&q, ":machine_id", series->machine_id);
    return query_run(&q, err);
}

bool store_add_change_point(struct store *store, const struct history_series *series,
                            const struct change_point_row *point, struct error *err)
{
    struct query q = start_for_series(store, sql_change_point_add, series);
    query_bind_text(&q, ":kind", point->kind);
    query_bind_int(&q, ":run_id", point->run_id);
    query_bind_int(&q, ":previous_run_id", point->previous_run_id);
    query_bind_real(&q, ":level_before", point->level_before);
    query_bind_real(&q, ":level_after", point->level_after);
    query_bind_real(&q, ":ratio", point->ratio);
    return query_run(&q, err);
}
