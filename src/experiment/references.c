#include "experiment/references.h"

#include "base/number.h"
#include "experiment/commit_runs.h"
#include "git/git.h"
#include "plan/reference.h"
#include "store/runs.h"

/* Nobody reads why a guess failed, and finding the nearest names takes all the names in the file. */
enum certainty { MEANT, GUESSED };

static bool find_label(struct store *store, const char *label, enum certainty certainty, int64_t *run_id,
                       struct error *err)
{
    if (!store_run_with_label(store, label, run_id, err))
        return false;
    if (*run_id)
        return true;
    return certainty == GUESSED ? error_input(err, "unknown label") : store_refuse_name(store, NAME_LABEL, label, err);
}

/* A hash needs no repository: the runs may come from another machine. */
static bool read_commit(struct store *store, const char *revision, struct contents *contents, struct error *err)
{
    size_t before = contents->count;
    char *commit = git_resolve_commit(NULL, revision, err);
    bool ok = store_contents(store, 0, commit ? commit : revision, contents, err);
    if (ok && contents->count == before && commit)
        error_set(err, EXIT_BAD_INPUT, "no run of commit %.12s (%s)", commit, revision);
    free(commit);
    return ok && contents->count > before;
}

/* The first with the benchmark, if any has it, and by preference a complete one. */
static int64_t leading_run(const struct contents *commit, const char *benchmark)
{
    const struct content *best = commit->items;
    for (const struct content *content = best; content < commit->items + commit->count; content++)
        if (benchmark ? same_text(content->benchmark, benchmark) && !same_text(best->benchmark, benchmark)
                      : content->is_complete && !best->is_complete)
            best = content;
    return best->run_id;
}

static bool find_run(struct store *store, const struct run_reference *reference, enum certainty certainty,
                     int64_t *run_id, struct contents *commit, struct error *err)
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
        if (!read_commit(store, reference->name, commit, err))
            return false;
        *run_id = leading_run(commit, reference->benchmark);
        return true;
    default:
        return find_label(store, reference->name, certainty, run_id, err);
    }
}

static bool check_benchmark(struct store *store, int64_t run_id, const char *benchmark, enum certainty certainty,
                            struct error *err)
{
    bool is_there;
    if (!store_run_has_benchmark(store, run_id, benchmark, &is_there, err))
        return false;
    if (is_there)
        return true;
    struct strings names = {0};
    if (certainty == GUESSED || store_run_benchmarks(store, run_id, &names, err)) {
        error_unknown_name(err, "benchmark", benchmark, &names);
        error_add_context(err, "run %lld", (long long)run_id);
    }
    strings_free(&names);
    return false;
}

/* `commit` is filled only for git:REV. */
static bool resolve(struct store *store, const char *reference, enum certainty certainty, int64_t *run_id,
                    const char **benchmark, struct contents *commit, struct error *err)
{
    struct run_reference parsed;
    if (!parse_run_reference(reference, &parsed, err))
        return false;
    bool ok = !parsed.benchmark || benchmark ||
              error_input(err, "'%s': a whole run is needed here, not one benchmark", reference);
    ok = ok && find_run(store, &parsed, certainty, run_id, commit, err) &&
         (!parsed.benchmark || check_benchmark(store, *run_id, parsed.benchmark, certainty, err));
    if (benchmark)
        *benchmark = parsed.benchmark;
    free(parsed.name);
    return ok;
}

bool resolve_run(struct store *store, const char *reference, int64_t *run_id, const char **benchmark, struct error *err)
{
    struct contents commit = {0};
    bool ok = resolve(store, reference, MEANT, run_id, benchmark, &commit, err);
    contents_free(&commit);
    return ok;
}

bool run_ids_have(const struct run_ids *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

static bool add_reference(struct store *store, const char *reference, enum certainty certainty, struct named_side *side,
                          struct error *err)
{
    int64_t id;
    const char *benchmark;
    struct chosen_runs *chosen = side->chosen;
    struct contents commit = {0};
    bool ok = resolve(store, reference, certainty, &id, &benchmark, &commit, err);
    if (ok && run_ids_have(&chosen->ids, id))
        ok = error_input(err, "run %lld is named twice on one side", (long long)id);
    if (ok && benchmark && chosen->benchmark && !same_text(benchmark, chosen->benchmark))
        ok = error_input(err, "one side names two benchmarks, '%s' and '%s'", chosen->benchmark, benchmark);
    if (ok && benchmark)
        chosen->benchmark = benchmark;
    if (ok && commit.count) {
        *PUSH(side->commits) = commit;
        return true;
    }
    if (ok)
        *PUSH(chosen->ids) = id;
    contents_free(&commit);
    return ok;
}

/* A benchmark's name may have commas of its own, so the rest of the list is tried whole before it is cut. */
static bool resolve_side(struct store *store, char *list, struct named_side *side, struct error *err)
{
    for (char *comma; (comma = strchr(list, ',')); list = comma + 1) {
        if (add_reference(store, list, GUESSED, side, err))
            return true;
        *comma = '\0';
        if (err->status != EXIT_BAD_INPUT || !add_reference(store, list, MEANT, side, err))
            return false;
    }
    return add_reference(store, list, MEANT, side, err);
}

static bool check_overlap(const struct chosen_runs sides[2], struct error *err)
{
    if (sides[0].ids.count + sides[1].ids.count == 2 || !same_text(sides[0].benchmark, sides[1].benchmark))
        return true;
    struct name_set seen = {0};
    bool ok = true;
    for (size_t side = 0, count = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < sides[side].ids.count; i++) {
            struct number_text id = whole_number(sides[side].ids.items[i]);
            ok = name_set_add(&seen, id.text) == count++ || error_input(err, "run %s is on both sides", id.text);
        }
    }
    name_set_free(&seen);
    return ok;
}

bool resolve_sides(struct store *store, char *const lists[2], const char *machine, struct chosen_runs sides[2],
                   struct error *err)
{
    struct named_side named[] = {{.chosen = &sides[0]}, {.chosen = &sides[1]}};
    bool ok = resolve_side(store, lists[0], &named[0], err) && resolve_side(store, lists[1], &named[1], err) &&
              choose_commit_runs(store, named, machine, err) && check_overlap(sides, err);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < named[side].commits.count; i++)
            contents_free(&named[side].commits.items[i]);
        free(named[side].commits.items);
    }
    return ok;
}

bool resolve_runs(struct store *store, char *const *references, size_t count, struct run_ids *ids, struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        int64_t id;
        if (!resolve_run(store, references[i], &id, NULL, err))
            return false;
        if (!run_ids_have(ids, id))
            *PUSH(*ids) = id;
    }
    return true;
}
