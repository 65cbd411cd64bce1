#include "store/past_medians.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
#include "store/query.h"

struct past_run {
    bool counts;
    double time;
    size_t variant; /* numbers its command and executable */
    size_t sitting; /* numbers its `ab`, or itself alone */
};

struct past_runs {
    struct store *store;
    const char *machine, *left_out;
    struct name_set ids, variants, sittings;
    ARRAY(struct past_run) runs; /* numbered as ids are */
};

struct past_runs *past_runs_start(struct store *store, const char *machine, const char *left_out)
{
    struct past_runs *past = xcalloc(1, sizeof *past);
    *past = (struct past_runs){.store = store, .machine = machine, .left_out = left_out};
    return past;
}

void past_runs_free(struct past_runs *past)
{
    name_set_free(&past->ids);
    name_set_free(&past->variants);
    name_set_free(&past->sittings);
    free(past->runs.items);
    free(past);
}

static bool find_run(struct past_runs *past, int64_t id, struct past_run *run, struct error *err)
{
    size_t number = name_set_add(&past->ids, whole_number(id).text);
    if (number < past->runs.count) {
        *run = past->runs.items[number];
        return true;
    }
    struct query q = query_start(past->store, sql_past_run);
    query_bind_int(&q, ":run_id", id);
    query_bind_text(&q, ":machine", past->machine);
    query_bind_text(&q, ":left_out", past->left_out);
    *run = (struct past_run){0};
    if (query_next(&q))
        *run = (struct past_run){true, query_real(&q, 0), name_set_add(&past->variants, query_text(&q, 1)),
                                 name_set_add(&past->sittings, query_text(&q, 2))};
    *PUSH(past->runs) = *run;
    return query_finish(&q, err);
}

struct level {
    double median, time;
    size_t variant, sitting, age;
    double variant_time; /* of the variant's first run */
};

static int by_variant_then_time(const void *left, const void *right)
{
    const struct level *a = left, *b = right;
    if (a->variant_time != b->variant_time)
        return a->variant_time < b->variant_time ? -1 : 1;
    if (a->variant != b->variant)
        return a->variant > b->variant ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->age > b->age ? -1 : 1;
}

static void put_in_order(struct level *levels, size_t count, double *medians)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (levels[j].variant == levels[i].variant && levels[j].time < levels[i].variant_time)
                levels[i].variant_time = levels[j].time;
    qsort(levels, count, sizeof *levels, by_variant_then_time);
    for (size_t i = 0; i < count; i++)
        medians[i] = levels[i].median;
}

static bool has_sitting(const struct level *levels, size_t count, size_t sitting)
{
    for (size_t i = 0; i < count; i++)
        if (levels[i].sitting == sitting)
            return true;
    return false;
}

bool past_runs_medians(struct past_runs *past, const struct past_series *series, double *medians, size_t *count,
                       struct error *err)
{
    *count = 0;
    struct query q = query_start(past->store, sql_past_medians);
    query_bind_int(&q, ":benchmark_id", series->benchmark_id);
    query_bind_int(&q, ":metric_id", series->metric_id);
    struct level *levels = xcalloc(series->most + 1, sizeof *levels);
    bool ok = true;
    while (ok && *count < series->most && query_next(&q)) {
        struct past_run run;
        ok = find_run(past, query_int(&q, 0), &run, err);
        if (ok && run.counts && !has_sitting(levels, *count, run.sitting)) {
            levels[*count] = (struct level){query_real(&q, 1), run.time, run.variant, run.sitting, *count, run.time};
            ++*count;
        }
    }
    put_in_order(levels, *count, medians);
    free(levels);
    return query_finish(&q, err) && ok;
}
