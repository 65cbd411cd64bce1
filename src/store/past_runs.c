/* The other runs from which a comparison learns the drift. */
#include <stdio.h>

#include "base/number.h"
#include "store/comparisons.h"
#include "store/query.h"
#include "store/run_reader.h"

/* Remembers each run that it meets, since all the series of a comparison come from the same few. */
struct past {
    struct store *store;
    struct comparison *comparison;
    struct name_set compared; /* the sittings of the two sides */
    struct name_set ids;
    ARRAY(const struct run *) runs; /* numbered as the ids are; NULL for one that does not count */
};

static struct number_text sitting_of(const struct run *run)
{
    struct number_text sitting = whole_number(run->id);
    if (*run->pairing_uuid.text)
        snprintf(sitting.text, sizeof sitting.text, "%s", run->pairing_uuid.text);
    return sitting;
}

static bool counts(const struct past *past, const struct run *run)
{
    return run->state == RUN_COMPLETE && run->machine_id == first_run(past->comparison, BASE)->machine_id &&
           name_set_find(&past->compared, sitting_of(run).text) == NAME_ABSENT;
}

/* The only fact that the drift depends on. */
static bool read_executable(struct store *store, struct run *run, struct error *err)
{
    struct query q = query_start(store, sql_past_executable);
    query_bind_int(&q, ":run_id", run->id);
    if (query_next(&q))
        pairs_set(&run->facts, "executable_hash", query_text(&q, 0));
    return query_finish(&q, err);
}

static bool find_run(struct past *past, int64_t id, const struct run **found, struct error *err)
{
    size_t number = name_set_add(&past->ids, whole_number(id).text);
    if (number == past->runs.count) {
        struct run *run = store_read_run(past->store, id, RUN_HEADER, NULL, err);
        if (!run)
            return false;
        *PUSH(past->comparison->owned_runs) = run;
        *PUSH(past->runs) = counts(past, run) ? run : NULL;
        if (past->runs.items[number] && !read_executable(past->store, run, err))
            return false;
    }
    *found = past->runs.items[number];
    return true;
}

static bool read_history(struct past *past, struct result *result, enum role side, size_t most, struct error *err)
{
    const struct series *series = result->series[side].items[0];
    struct query q = query_start(past->store, sql_past_points);
    query_bind_int(&q, ":benchmark_id", series->benchmark->id);
    query_bind_int(&q, ":metric_id", series->metric_id);
    bool ok = true;
    while (ok && result->history[side].count < most && query_next(&q)) {
        const struct run *run = NULL;
        ok = find_run(past, query_int(&q, 0), &run, err);
        for (size_t i = 0; run && run->pairing_side && i < result->history[side].count; i++)
            run = same_text(run->pairing_uuid.text, result->history[side].items[i].run->pairing_uuid.text) ? NULL : run;
        if (run)
            *PUSH(result->history[side]) = (struct history_point){run, query_real(&q, 1), query_real(&q, 2),
                                                                  query_real(&q, 3), .n = query_int(&q, 4)};
    }
    return query_finish(&q, err) && ok;
}

bool store_read_histories(struct store *store, struct comparison *comparison, size_t most, struct error *err)
{
    struct past past = {store, .comparison = comparison};
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            name_set_add(&past.compared, sitting_of(comparison->sides[side].runs.items[i]).text);
    bool ok = true;
    for (size_t i = 0; ok && i < comparison->results.count; i++) {
        struct result *result = &comparison->results.items[i];
        ok = read_history(&past, result, BASE, most, err) &&
             (!result->histories_differ || read_history(&past, result, CANDIDATE, most, err));
    }
    name_set_free(&past.compared);
    name_set_free(&past.ids);
    free(past.runs.items);
    return ok;
}
