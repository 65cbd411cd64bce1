#include "store/repeats.h"

#include "model/sink/records.h"
#include "store/query.h"

/* A benchmark of the run. */
struct imported_result {
    char *name;
    int64_t benchmark, values;
    int64_t earlier_run; /* that has the same result, or 0 */
    bool is_of_other_commit;
};

struct imported_results {
    struct imported_result *items;
    size_t count, capacity, repeats;
};

static bool read_entries(struct store *store, const char *sql, int64_t run, struct imported_results *entries,
                         struct error *err)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":run", run);
    while (query_next(&q)) {
        *PUSH(*entries) = (struct imported_result){xstrdup(query_text(&q, 0)), query_int(&q, 1), query_int(&q, 2),
                                                   query_int(&q, 3), query_int(&q, 4)};
        entries->repeats += query_int(&q, 3) != 0;
    }
    return query_finish(&q, err);
}

static bool drop(struct store *store, struct run *run, const struct imported_result *entry, struct error *err)
{
    if (run->in_sink)
        run->in_sink->value_count -= (uint64_t)entry->values;
    return query_script(store, sql_repeat_delete,
                        (struct binding[]){{":run", run->id}, {":benchmark", entry->benchmark}, {0}}, err);
}

/* A folder with nothing new is being imported again on purpose, as with another label. That cannot change a commit. */
static bool drop_leftovers(struct store *store, struct run *run, const struct imported_results *entries,
                           struct strings *left_out, struct error *err)
{
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const struct imported_result *entry = &entries->items[i];
        if (!entry->is_of_other_commit && (!entry->earlier_run || entries->repeats == entries->count)) {
            kept++;
            continue;
        }
        strings_add(left_out, entry->name);
        if (!drop(store, run, entry, err))
            return false;
    }
    return kept || !entries->count ||
           error_input(err,
                       "all its samples are stored under another commit, as in run %lld; measure again or, if that "
                       "commit is wrong, remove the run",
                       (long long)entries->items->earlier_run);
}

bool store_drop_repeats(struct store *store, struct run *run, enum repeats repeats, struct strings *left_out,
                        int64_t *earlier, struct error *err)
{
    struct imported_results entries = {0};
    bool are_left_over = repeats == REPEATS_LEFT_OVER;
    bool ok =
        read_entries(store, are_left_over ? sql_repeats_left_over : sql_repeats_of_commit, run->id, &entries, err);
    if (are_left_over)
        ok = ok && drop_leftovers(store, run, &entries, left_out, err);
    else if (entries.count && entries.repeats == entries.count)
        *earlier = entries.items->earlier_run;
    for (size_t i = 0; i < entries.count; i++) {
        if (!are_left_over && !*earlier && entries.items[i].earlier_run)
            ok = ok && drop(store, run, &entries.items[i], err);
        free(entries.items[i].name);
    }
    free(entries.items);
    if (!ok || are_left_over || *earlier || !entries.repeats)
        return ok;
    run->uuid = uuid_random();
    struct query q = query_start(store, sql_repeat_renew_uuid);
    query_bind_text(&q, ":uuid", run->uuid.text);
    query_bind_int(&q, ":run", run->id);
    return query_run(&q, err);
}
