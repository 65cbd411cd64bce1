#include "experiment/references.h"

#include "git/git.h"
#include "plan/reference.h"
#include "store/runs.h"

static bool find_label(struct store *store, const char *label, int64_t *run_id, struct error *err)
{
    if (!store_run_with_label(store, label, run_id, err))
        return false;
    if (*run_id)
        return true;
    struct strings labels = {0};
    if (store_names(store, NAME_LABEL, &labels, err)) {
        if (strings_contain(&labels, label))
            error_set(err, EXIT_BAD_INPUT, "no run labelled '%s' is complete; `benchdb list` gives their ids", label);
        else
            error_unknown_name(err, "label", label, &labels);
    }
    strings_free(&labels);
    return false;
}

/* A hash needs no repository: the runs may come from another machine. */
static bool find_commit(struct store *store, const char *revision, int64_t *run_id, struct error *err)
{
    char *commit = git_resolve_commit(NULL, revision, err);
    bool ok = store_run_of_commit(store, commit ? commit : revision, run_id, err);
    if (ok && !*run_id && commit)
        error_set(err, EXIT_BAD_INPUT, "no complete run of commit %.12s (%s)", commit, revision);
    free(commit);
    return ok && *run_id;
}

static bool find_run(struct store *store, const struct run_reference *reference, int64_t *run_id, struct error *err)
{
    long long number = reference->number;
    switch (reference->kind) {
    case REFERENCE_ID:
        return store_run_with_id(store, number, run_id, err) &&
               (*run_id || error_input(err, "no run %lld; `benchdb list` shows the runs", number));
    case REFERENCE_RECENT:
        if (!store_recent_run(store, number, run_id, err))
            return false;
        return *run_id || (number ? error_input(err, "no run @~%lld: there are fewer runs than that", number)
                                  : error_input(err, "there are no runs yet"));
    case REFERENCE_COMMIT:
        return find_commit(store, reference->name, run_id, err);
    default:
        return find_label(store, reference->name, run_id, err);
    }
}

static bool check_benchmark(struct store *store, int64_t run_id, const char *benchmark, struct error *err)
{
    struct strings names = {0};
    bool ok = store_run_benchmarks(store, run_id, &names, err);
    if (ok && !strings_contain(&names, benchmark))
        ok =
            error_unknown_name(err, "benchmark", benchmark, &names) || error_prefix(err, "run %lld", (long long)run_id);
    strings_free(&names);
    return ok;
}

bool resolve_run(struct store *store, const char *reference, int64_t *run_id, const char **benchmark, struct error *err)
{
    struct run_reference parsed;
    if (!parse_run_reference(reference, &parsed, err))
        return false;
    bool ok = !parsed.benchmark || benchmark ||
              error_input(err, "'%s': a whole run is needed here, not one benchmark", reference);
    ok = ok && find_run(store, &parsed, run_id, err) &&
         (!parsed.benchmark || check_benchmark(store, *run_id, parsed.benchmark, err));
    if (benchmark)
        *benchmark = parsed.benchmark;
    free(parsed.name);
    return ok;
}

static bool has_run(const struct run_ids *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

static bool add_run(struct chosen_runs *side, int64_t id, const char *benchmark, struct error *err)
{
    if (has_run(&side->ids, id))
        return error_input(err, "run %lld is named twice on one side", (long long)id);
    if (benchmark && side->benchmark && !same_text(benchmark, side->benchmark))
        return error_input(err, "one side names two benchmarks, '%s' and '%s'", side->benchmark, benchmark);
    side->benchmark = benchmark ? benchmark : side->benchmark;
    *PUSH(side->ids) = id;
    return true;
}

/* A benchmark's name may have commas of its own, so the rest of the list is tried whole before it is cut. */
static bool resolve_side(struct store *store, char *list, struct chosen_runs *side, struct error *err)
{
    while (list) {
        int64_t id;
        const char *benchmark;
        char *comma = NULL;
        if (!resolve_run(store, list, &id, &benchmark, err)) {
            if (err->status != EXIT_BAD_INPUT || !(comma = strchr(list, ',')))
                return false;
            *comma = '\0';
            if (!resolve_run(store, list, &id, &benchmark, err))
                return false;
        }
        if (!add_run(side, id, benchmark, err))
            return false;
        list = comma ? comma + 1 : NULL;
    }
    return true;
}

static bool check_overlap(const struct chosen_runs sides[2], struct error *err)
{
    if (sides[0].ids.count + sides[1].ids.count == 2 || !same_text(sides[0].benchmark, sides[1].benchmark))
        return true;
    for (size_t i = 0; i < sides[0].ids.count; i++)
        if (has_run(&sides[1].ids, sides[0].ids.items[i]))
            return error_input(err, "run %lld is on both sides", (long long)sides[0].ids.items[i]);
    return true;
}

bool resolve_sides(struct store *store, char *const lists[2], struct chosen_runs sides[2], struct error *err)
{
    return resolve_side(store, lists[0], &sides[0], err) && resolve_side(store, lists[1], &sides[1], err) &&
           check_overlap(sides, err);
}

bool resolve_runs(struct store *store, char *const *references, size_t count, struct run_ids *ids, struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        int64_t id;
        if (!resolve_run(store, references[i], &id, NULL, err))
            return false;
        if (!has_run(ids, id))
            *PUSH(*ids) = id;
    }
    return true;
}
