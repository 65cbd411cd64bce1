#include "store/coverage.h"

#include "store/connection.h"

bool store_covers(struct store *store, const char *commit, const char *machine, const struct strings *benchmarks,
                  bool *covers, struct error *err)
{
    int64_t found = 1;
    for (size_t i = 0; found && i < benchmarks->count; i++) {
        struct query q = query_start(store, sql_run_measured_benchmark);
        query_bind_text(&q, ":commit", commit);
        query_bind_text(&q, ":machine", machine);
        query_bind_text(&q, ":benchmark", benchmarks->items[i]);
        if (!query_run_for_int(&q, &found, err))
            return false;
    }
    *covers = found;
    return true;
}
