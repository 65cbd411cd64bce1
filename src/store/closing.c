/* Merging a run's samples. The work is all in the SQL files. */
#include "store/connection.h"

bool store_merge_samples(struct store *store, const int64_t *run_ids, size_t count, struct error *err)
{
    bool ok = query_script(store, sql_closing_begin, NULL, err);
    for (size_t i = 0; ok && i < count; i++) {
        struct query q = query_start(store, sql_closing_add);
        query_bind_int(&q, ":run", run_ids[i]);
        ok = query_run(&q, err);
    }
    return ok && query_script(store, sql_closing_statistics, NULL, err) &&
           query_script(store, sql_closing_ratios, NULL, err) && query_script(store, sql_closing_caveats, NULL, err);
}
