#include "store/profiles.h"

#include <math.h>

#include "base/number.h"
#include "model/profile.h"
#include "store/connection.h"
#include "store/run_reader.h"

enum { MOST_REPORTED_PROFILES = 100 };

static bool write_function(struct store *store, int64_t profile_id, const struct profile_function *function,
                           int64_t *id, struct error *err)
{
    struct query q = query_start(store, sql_profile_name_add);
    query_bind_text(&q, ":name", function->name);
    query_bind_text(&q, ":object", function->object);
    if (!query_run_for_int(&q, id, err))
        return false;
    struct buffer costs = {0};
    profile_pack_costs(function, &costs);
    q = query_start(store, sql_profile_function_add);
    query_bind_int(&q, ":profile", profile_id);
    query_bind_int(&q, ":function", *id);
    query_bind_real(&q, ":self", function->self);
    query_bind_real(&q, ":total", function->total);
    query_bind_bytes(&q, ":costs", buffer_text(&costs), (int)costs.length);
    bool ok = query_run(&q, err);
    buffer_free(&costs);
    return ok;
}

static bool write_profile(struct store *store, const struct benchmark *benchmark, struct error *err)
{
    const struct profile *profile = benchmark->profile;
    struct query q = query_start(store, sql_profile_add);
    query_bind_int(&q, ":run", benchmark->run->id);
    query_bind_int(&q, ":benchmark", benchmark->id);
    query_bind_text(&q, ":unit", profile->unit);
    query_bind_text(&q, ":program", profile->program);
    query_bind_real(&q, ":quantum", profile->quantum);
    query_bind_real(&q, ":grain", profile->grain);
    query_bind_int(&q, ":executions", (int64_t)profile->executions);
    query_bind_int(&q, ":samples", profile->samples);
    query_bind_int(&q, ":lost_samples", profile->lost_samples);
    int64_t id, *function_ids = xcalloc(profile->functions.count + 1, sizeof *function_ids);
    bool ok = query_run_for_int(&q, &id, err);
    /* Whatever has a cost has a frame. */
    for (size_t i = 0; ok && i < profile->frames.count; i++) {
        const struct profile_frame *frame = &profile->frames.items[i];
        int64_t *function_id = &function_ids[frame->function];
        if (!*function_id &&
            !(ok = write_function(store, id, &profile->functions.items[frame->function], function_id, err)))
            break;
        q = query_start(store, sql_profile_frame_add);
        query_bind_int(&q, ":profile", id);
        query_bind_int(&q, ":number", (int64_t)i + 1);
        query_bind_nonzero(&q, ":caller", frame->caller == NO_CALLER ? 0 : (int64_t)frame->caller + 1);
        query_bind_int(&q, ":function", *function_id);
        query_bind_real(&q, ":self", frame->self);
        ok = query_run(&q, err);
    }
    free(function_ids);
    return ok;
}

bool store_write_profiles(struct store *store, const struct run *run, struct error *err)
{
    for (size_t i = 0; i < run->benchmarks.count; i++) {
        if (run->benchmarks.items[i]->profile && !write_profile(store, run->benchmarks.items[i], err))
            return false;
    }
    return true;
}

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

/* `ids` numbers the functions' ids as the profile does the functions. */
static bool take_function(const struct query *q, struct profile *profile, struct name_set *ids)
{
    uint32_t index = profile_function(profile, query_text(q, 0), query_text(q, 1));
    struct profile_function *function = &profile->functions.items[index];
    function->self = query_real(q, 3);
    function->total = query_real(q, 4);
    size_t length = query_int(q, 6);
    return name_set_add(ids, whole_number(query_int(q, 2)).text) == index && is_amount(function->self) &&
           profile_unpack_costs(function, (const unsigned char *)query_text(q, 5), length) &&
           (function_is_waiting(function) || function->costs.count <= profile->executions);
}

static bool take_frame(const struct query *q, struct profile *profile, struct name_set *ids)
{
    int64_t number = query_int(q, 0), caller = query_int(q, 1);
    size_t function = name_set_find(ids, whole_number(query_int(q, 2)).text);
    *PUSH(profile->frames) = (struct profile_frame){
        .caller = caller ? (uint32_t)caller - 1 : NO_CALLER, .function = (uint32_t)function, .self = query_real(q, 3)};
    return number == (int64_t)profile->frames.count && caller >= 0 && caller < number && function != NAME_ABSENT &&
           is_amount(query_real(q, 3));
}

static bool read_profile(struct store *store, const struct query *row, struct benchmark *benchmark, struct error *err)
{
    struct profile *profile = benchmark->profile = profile_make(query_text(row, 2), query_real(row, 4));
    profile->program = xstrdup(query_text(row, 3));
    profile->grain = query_real(row, 5);
    profile->executions = query_int(row, 6);
    profile->samples = query_int(row, 7);
    profile->lost_samples = query_int(row, 8);
    const struct {
        const char *sql;
        bool (*take)(const struct query *q, struct profile *profile, struct name_set *ids);
    } parts[] = {{sql_profile_functions, take_function}, {sql_profile_frames, take_frame}};
    struct name_set ids = {0};
    bool ok = true;
    bool is_whole = is_amount(profile->quantum) && is_amount(profile->grain) && profile->executions <= MOST_COSTS;
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        struct query q = query_start(store, parts[i].sql);
        query_bind_int(&q, ":profile", query_int(row, 1));
        while (is_whole && query_next(&q))
            is_whole = parts[i].take(&q, profile, &ids);
        ok = query_finish(&q, err);
    }
    name_set_free(&ids);
    long long run_id = benchmark->run->id;
    return ok && (is_whole || error_system(err, "the profile of run %lld is damaged; `benchdb rm %lld` removes the run",
                                           run_id, run_id));
}

bool store_read_profiles(struct store *store, struct run *run, struct error *err)
{
    struct query q = query_start(store, sql_profile_list);
    query_bind_int(&q, ":run_id", run->id);
    bool ok = true;
    while (ok && query_next(&q)) {
        struct benchmark *benchmark = run_find_benchmark(run, query_text(&q, 0));
        ok = !benchmark || read_profile(store, &q, benchmark, err);
    }
    return query_finish(&q, err) && ok;
}

bool store_read_newest_profiles(struct store *store, const struct history *history, struct profiled_runs *runs,
                                struct error *err)
{
    struct name_set recent = {0}, shown = {0}, found = {0};
    for (size_t i = 0; i < history->runs.count; i++) {
        if (history->runs.items[i]->in_history.is_recent)
            name_set_add(&recent, whole_number(history->runs.items[i]->id).text);
    }
    for (size_t i = 0; i < history->series.count; i++)
        name_set_add(&shown, history->series.items[i].benchmark);
    struct query q = query_start(store, sql_profile_newest_first);
    bool ok = true;
    while (ok && runs->list.count < MOST_REPORTED_PROFILES && query_next(&q)) {
        const char *benchmark = query_text(&q, 1);
        if (name_set_find(&recent, whole_number(query_int(&q, 0)).text) == NAME_ABSENT ||
            name_set_find(&shown, benchmark) == NAME_ABSENT || name_set_add(&found, benchmark) < runs->list.count)
            continue;
        struct run *run = store_read_run(store, query_int(&q, 0), RUN_STATISTICS, benchmark, err);
        if ((ok = run))
            *PUSH(runs->list) = run;
    }
    name_set_free(&recent);
    name_set_free(&shown);
    name_set_free(&found);
    return query_finish(&q, err) && ok;
}

void profiled_runs_free(struct profiled_runs *runs)
{
    for (size_t i = 0; i < runs->list.count; i++)
        run_free(runs->list.items[i]);
    free(runs->list.items);
}
