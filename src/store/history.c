/* Reads the measurements in one pass and looks up each run, commit and series when it first appears. A join would do
 * that again for every row, and takes several times as long. */
#include "store/history.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/number.h"
#include "store/connection.h"
#include "store/run_reader.h"
#include "store/runs.h"

/* The benchmark that was last looked up in a run. Its other metrics come next, or after those of the other runs. */
struct setup_memo {
    int64_t has_setups, benchmark_id;
    const struct history_setup *setup;
};

struct history_reading {
    struct store *store;
    const struct history_filter *filter;
    struct history *history;
    int64_t benchmark_id, machine_id;
    ARRAY(int64_t) metric_ids;
    struct name_set run_keys, series_keys; /* numbered as history's arrays are, until those are sorted */
    struct name_set setup_keys;            /* likewise */
    ARRAY(struct setup_memo) memos;        /* one for each run */
    size_t run_number;                     /* of the run that was asked for last */
    struct name_set commits;
    ARRAY(const struct run *) commit_runs; /* a run of each of those commits */
};

static bool find_known_name(struct store *store, enum name_kind kind, const char *name, int64_t *id, struct error *err)
{
    const char *sql = kind == NAME_BENCHMARK ? sql_history_benchmark_find : sql_machine_find_renamed;
    return !name || (store_find_name(store, sql, name, id, err) && (*id || store_refuse_name(store, kind, name, err)));
}

static bool find_metrics(struct history_reading *reading, struct error *err)
{
    const char *wanted = reading->filter->metric;
    if (!wanted)
        return true;
    struct name_set names = {0};
    struct query q = query_start(reading->store, sql_history_metrics);
    while (query_next(&q))
        name_set_add(&names, query_text(&q, 1));
    bool ok = query_finish(&q, err);
    struct strings meant = metrics_meant(wanted, &names);
    q = query_start(reading->store, sql_history_metrics);
    while (query_next(&q))
        if (strings_contain(&meant, query_text(&q, 1)))
            *PUSH(reading->metric_ids) = query_int(&q, 0);
    ok = query_finish(&q, err) && ok && (meant.count || error_unknown_name(err, "metric", wanted, &names.names));
    strings_free(&meant);
    name_set_free(&names);
    return ok;
}

static bool wants_metric(const struct history_reading *reading, int64_t metric_id)
{
    for (size_t i = 0; i < reading->metric_ids.count; i++) {
        if (reading->metric_ids.items[i] == metric_id)
            return true;
    }
    return !reading->filter->metric;
}

static struct moment moment_at(const struct query *q, int column)
{
    struct moment moment = {.time = query_real(q, column)};
    snprintf(moment.uuid.text, sizeof moment.uuid.text, "%s", query_text(q, column + 1));
    return moment;
}

static bool read_commit(struct history_reading *reading, struct run *run, struct error *err)
{
    size_t number = name_set_add(&reading->commits, run->git_commit);
    if (number < reading->commit_runs.count) {
        run->in_history.commit_time = reading->commit_runs.items[number]->in_history.commit_time;
        run->in_history.commit_first = reading->commit_runs.items[number]->in_history.commit_first;
        return true;
    }
    *PUSH(reading->commit_runs) = run;
    struct query q = query_start(reading->store, sql_history_commit);
    query_bind_text(&q, ":commit", run->git_commit);
    if (query_next(&q)) {
        run->in_history.commit_time = query_real(&q, 0);
        run->in_history.commit_first = moment_at(&q, 1);
    }
    return query_finish(&q, err);
}

/* Asking about a commit reads a page for each, so it is done only where the run's own row does not settle its
 * place: the commit's time is unknown, or another run has the same commit or the same time. */
static bool read_commits(struct history_reading *reading, struct error *err)
{
    struct run *const *runs = reading->history->runs.items;
    size_t count = reading->history->runs.count;
    size_t(*numbers)[2] = xcalloc(count, sizeof *numbers), *uses = xcalloc(2 * count, sizeof *uses);
    struct name_set clues = {0};
    for (size_t i = 0; i < count; i++) {
        if (!runs[i]->git_commit)
            continue;
        numbers[i][0] = name_set_add(&clues, runs[i]->git_commit);
        numbers[i][1] = name_set_add(&clues, whole_number(llround(runs[i]->in_history.commit_time)).text);
        uses[numbers[i][0]]++;
        uses[numbers[i][1]]++;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (runs[i]->git_commit &&
            (isnan(runs[i]->in_history.commit_time) || uses[numbers[i][0]] > 1 || uses[numbers[i][1]] > 1))
            ok = read_commit(reading, runs[i], err);
    }
    name_set_free(&clues);
    free(numbers);
    free(uses);
    return ok;
}

static bool check_tags(const struct history_reading *reading, struct run *run, struct error *err)
{
    for (size_t i = 0; run->in_history.is_selected && i < reading->filter->tags.count; i++) {
        int64_t has_tag;
        struct query q = query_start(reading->store, sql_history_run_has_tag);
        query_bind_int(&q, ":run_id", run->id);
        query_bind_text(&q, ":tag", reading->filter->tags.items[i]);
        if (!query_run_for_int(&q, &has_tag, err))
            return false;
        run->in_history.is_selected = has_tag;
    }
    return true;
}

/* NULL on failure. */
static const struct run *run_with_id(struct history_reading *reading, int64_t id, struct error *err)
{
    const struct history_filter *filter = reading->filter;
    size_t number = name_set_add(&reading->run_keys, whole_number(id).text);
    reading->run_number = number;
    if (number < reading->history->runs.count)
        return reading->history->runs.items[number];
    struct run *run = store_read_run(reading->store, id, RUN_HEADER, NULL, err);
    if (!run)
        return NULL;
    *PUSH(reading->history->runs) = run;
    *PUSH(reading->memos) = (struct setup_memo){.has_setups = true};
    run->in_history.commit_time = run->git_commit && run->git_commit_time != 0 ? run->git_commit_time : NAN;
    run->in_history.commit_first = (struct moment){run->time, run->uuid};
    run->in_history.is_selected =
        (run->state == RUN_COMPLETE || (filter->with_attempts && run->state != RUN_RUNNING)) &&
        (!reading->machine_id || run->machine_id == reading->machine_id) &&
        (!filter->branch || same_text(run->git_branch, filter->branch)) &&
        (filter->before == 0 || run->time < filter->before);
    return check_tags(reading, run, err) ? run : NULL;
}

static bool read_series_names(struct history_reading *reading, struct history_series *series, struct error *err)
{
    struct query q = query_start(reading->store, sql_history_series_names);
    query_bind_int(&q, ":benchmark_id", series->benchmark_id);
    query_bind_int(&q, ":metric_id", series->metric_id);
    if (query_next(&q)) {
        series->benchmark = name_set_keep(&reading->history->texts, query_text(&q, 0));
        series->metric = metric_at(&q, 1, &reading->history->texts);
    }
    return query_finish(&q, err) &&
           (series->benchmark || error_system(err, "the database is damaged: a measurement has lost its names"));
}

/* NULL on failure. */
static struct history_series *series_of(struct history_reading *reading, const struct run *run, int64_t benchmark_id,
                                        int64_t metric_id, struct error *err)
{
    const int64_t ids[] = {benchmark_id, metric_id, run->machine_id};
    char key[COUNT_OF(ids) * sizeof(struct number_text)], *end = key;
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        end = stpcpy(stpcpy(end, whole_number(ids[i]).text), " ");
    size_t number = name_set_add(&reading->series_keys, key);
    if (number < reading->history->series.count)
        return &reading->history->series.items[number];
    struct history_series *series = PUSH(reading->history->series);
    *series = (struct history_series){
        benchmark_id, metric_id, run->machine_id, .machine = run->machine, .line = "", .where = run->machine};
    return read_series_names(reading, series, err) ? series : NULL;
}

static const struct history_setup *setup_at(struct history_reading *reading, const struct query *q)
{
    struct buffer key = {0};
    for (int column = 0; column < 4; column++) {
        buffer_add_text(&key, query_text(q, column) ? query_text(q, column) : "");
        buffer_add_char(&key, '\n');
    }
    struct history *history = reading->history;
    size_t number = name_set_add(&reading->setup_keys, key.data);
    buffer_free(&key);
    if (number == history->setups.count) {
        struct history_setup *setup = *PUSH(history->setups) = xcalloc(1, sizeof *setup);
        if (query_text(q, 0)) {
            struct recipe recipe = recipe_from_json(query_text(q, 0));
            setup->recipe = recipe_masked(&recipe);
            recipe_free(&recipe);
        }
        setup->primary_metric = query_text(q, 1) ? name_set_keep(&history->texts, query_text(q, 1)) : NULL;
        setup->threshold = fmax(query_real(q, 2), 0);
        setup->has_cases = query_int(q, 3);
    }
    return history->setups.items[number];
}

/* A run of a million imported values has no setups, and is asked only twice. */
static bool find_setup(struct history_reading *reading, struct setup_memo *memo, int64_t run_id, int64_t benchmark_id,
                       struct error *err)
{
    if (!memo->has_setups || memo->benchmark_id == benchmark_id)
        return true;
    bool is_first = !memo->benchmark_id;
    struct query q = query_start(reading->store, sql_history_setup);
    query_bind_int(&q, ":run_id", run_id);
    query_bind_int(&q, ":benchmark_id", benchmark_id);
    memo->benchmark_id = benchmark_id;
    memo->setup = query_next(&q) ? setup_at(reading, &q) : NULL;
    if (!query_finish(&q, err))
        return false;
    if (memo->setup || !is_first || reading->benchmark_id)
        return true;
    q = query_start(reading->store, sql_history_run_has_setups);
    query_bind_int(&q, ":run_id", run_id);
    return query_run_for_int(&q, &memo->has_setups, err);
}

static bool add_point(struct history_reading *reading, const struct query *row, struct error *err)
{
    int64_t metric_id = query_int(row, 2);
    double median = query_real(row, 3), mean = query_real(row, 4), value = isnan(median) ? mean : median;
    if (!isfinite(value) || !wants_metric(reading, metric_id))
        return true;
    const struct run *run = run_with_id(reading, query_int(row, 0), err);
    if (!run || !run->in_history.is_selected || run->state != RUN_COMPLETE)
        return run != NULL;
    struct setup_memo *memo = &reading->memos.items[reading->run_number];
    if (!find_setup(reading, memo, run->id, query_int(row, 1), err))
        return false;
    struct history_series *series = series_of(reading, run, query_int(row, 1), metric_id, err);
    if (series)
        *PUSH(series->points) =
            (struct history_point){run, value, mean, query_real(row, 5), query_int(row, 6), .setup = memo->setup};
    return series != NULL;
}

static bool read_points(struct history_reading *reading, struct error *err)
{
    if (reading->benchmark_id && !store_expect(reading->store, SCATTERED_LOOKUPS, err))
        return false;
    struct query q =
        query_start(reading->store, reading->benchmark_id ? sql_history_points_of_benchmark : sql_history_points);
    if (reading->benchmark_id)
        query_bind_int(&q, ":benchmark_id", reading->benchmark_id);
    bool ok = true;
    while (ok && query_next(&q))
        ok = add_point(reading, &q, err);
    return query_finish(&q, err) && ok;
}

static bool read_attempts(struct history_reading *reading, struct error *err)
{
    bool ok = true;
    struct query q = query_start(reading->store, sql_history_runs);
    while (ok && query_next(&q))
        ok = run_with_id(reading, query_int(&q, 0), err);
    if (!query_finish(&q, err) || !ok)
        return false;
    q = query_start(reading->store, sql_history_failures);
    query_bind_nonzero(&q, ":benchmark_id", reading->benchmark_id);
    while (ok && query_next(&q)) {
        const struct run *run = run_with_id(reading, query_int(&q, 0), err);
        if ((ok = run))
            *PUSH(reading->history->failures) =
                (struct history_failure){run, name_set_keep(&reading->history->texts, query_text(&q, 1))};
    }
    return query_finish(&q, err) && ok;
}

bool store_read_history(struct store *store, const struct history_filter *filter, struct history *history,
                        struct error *err)
{
    struct history_reading reading = {.store = store, .filter = filter, .history = history};
    bool ok = find_known_name(store, NAME_BENCHMARK, filter->benchmark, &reading.benchmark_id, err) &&
              find_known_name(store, NAME_MACHINE, filter->machine, &reading.machine_id, err) &&
              find_metrics(&reading, err) && read_points(&reading, err) &&
              (!filter->extra_run_id || run_with_id(&reading, filter->extra_run_id, err)) &&
              (!filter->with_attempts || read_attempts(&reading, err)) && read_commits(&reading, err);
    if (ok)
        history_sort(history);
    free(reading.metric_ids.items);
    free(reading.commit_runs.items);
    free(reading.memos.items);
    name_set_free(&reading.setup_keys);
    name_set_free(&reading.run_keys);
    name_set_free(&reading.series_keys);
    name_set_free(&reading.commits);
    return ok;
}
