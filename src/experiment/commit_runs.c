#include "experiment/commit_runs.h"

#include "base/number.h"
#include "measure/host/host.h"

/* What a side has measured, against which the other side's runs are chosen. */
struct holdings {
    struct name_set machines, benchmarks, run_ids;
};

/* Returns whether it is new. */
static bool hold_run(struct holdings *holdings, int64_t id)
{
    size_t count = holdings->run_ids.names.count;
    return name_set_add(&holdings->run_ids, whole_number(id).text) == count;
}

static void add_holdings(struct holdings *holdings, const struct contents *contents)
{
    for (const struct content *content = contents->items; content < contents->items + contents->count; content++) {
        name_set_add(&holdings->machines, content->machine);
        if (content->is_complete)
            name_set_add(&holdings->benchmarks, content->benchmark);
    }
}

static bool read_holdings(struct store *store, const struct named_side *side, struct holdings *holdings,
                          struct error *err)
{
    struct contents named = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < side->chosen->ids.count; i++) {
        hold_run(holdings, side->chosen->ids.items[i]);
        ok = store_contents(store, side->chosen->ids.items[i], NULL, &named, err);
    }
    add_holdings(holdings, &named);
    contents_free(&named);
    for (size_t i = 0; i < side->commits.count; i++)
        add_holdings(holdings, &side->commits.items[i]);
    return ok;
}

/* The one that both sides were measured on. Of several, this one. NULL if they share none. */
static bool find_machine(const struct holdings held[2], char **machine, struct error *err)
{
    struct strings shared = {0};
    for (size_t i = 0; i < held[0].machines.names.count; i++)
        if (name_set_find(&held[1].machines, held[0].machines.names.items[i]) != NAME_ABSENT)
            strings_add(&shared, held[0].machines.names.items[i]);
    if (shared.count == 1) {
        *machine = xstrdup(shared.items[0]);
    } else if (shared.count) {
        struct host host = host_read();
        *machine = host_machine_name(&host, NULL);
        host_free(&host);
    }
    bool ok = !shared.count || strings_contain(&shared, *machine) ||
              error_input(err, "both sides have runs on '%s' and on '%s'%s; choose one with --machine", shared.items[0],
                          shared.items[1], shared.count > 2 ? ", among others" : "");
    strings_free(&shared);
    return ok;
}

/* A run that failed counts if the other side has its benchmark, so that no older run stands in for it. */
static bool is_wanted(const struct content *content, const struct named_side *own, const struct named_side *other,
                      const struct holdings *others)
{
    if (own->chosen->benchmark)
        return same_text(content->benchmark, own->chosen->benchmark);
    if (other->chosen->benchmark)
        return same_text(content->benchmark, other->chosen->benchmark);
    return (other->commits.count && content->is_complete) ||
           name_set_find(&others->benchmarks, content->benchmark) != NAME_ABSENT;
}

static void add_runs(const struct contents *commit, const char *machine, struct named_side *own, struct holdings *held,
                     const struct named_side *other, const struct holdings *others)
{
    struct run_ids *ids = &own->chosen->ids;
    struct name_set found = {0};
    const struct content *fallback = NULL;
    if (!machine || name_set_find(&commit->machines, machine) == NAME_ABSENT)
        machine = commit->items[0].machine;
    for (const struct content *content = commit->items; content < commit->items + commit->count; content++) {
        if (!same_text(content->machine, machine))
            continue;
        if (!fallback || (content->is_complete && !fallback->is_complete))
            fallback = content;
        bool is_rival =
            !other->commits.count && name_set_find(&others->run_ids, whole_number(content->run_id).text) != NAME_ABSENT;
        if (is_rival || !is_wanted(content, own, other, others) ||
            name_set_find(&found, content->benchmark) != NAME_ABSENT)
            continue;
        name_set_add(&found, content->benchmark);
        if (hold_run(held, content->run_id))
            *PUSH(*ids) = content->run_id;
    }
    if (!found.names.count && fallback && hold_run(held, fallback->run_id))
        *PUSH(*ids) = fallback->run_id;
    name_set_free(&found);
}

bool choose_commit_runs(struct store *store, struct named_side sides[2], const char *machine, struct error *err)
{
    if (!sides[0].commits.count && !sides[1].commits.count)
        return !machine || error_input(err, "--machine chooses among the runs of git:REV, and neither side is that");
    struct holdings held[2] = {0};
    char *shared = NULL;
    bool ok = read_holdings(store, &sides[0], &held[0], err) && read_holdings(store, &sides[1], &held[1], err) &&
              (machine || find_machine(held, &shared, err));
    for (size_t side = 0; ok && side < 2; side++) {
        for (size_t i = 0; ok && i < sides[side].commits.count; i++) {
            const struct contents *commit = &sides[side].commits.items[i];
            ok = !machine || name_set_find(&commit->machines, machine) != NAME_ABSENT ||
                 error_unknown_name(err, "machine", machine, &commit->machines.names) ||
                 error_prefix(err, "among the runs of side %c", (int)('A' + side));
            add_runs(commit, machine ? machine : shared, &sides[side], &held[side], &sides[!side], &held[!side]);
        }
    }
    for (size_t side = 0; side < 2; side++) {
        name_set_free(&held[side].run_ids);
        name_set_free(&held[side].machines);
        name_set_free(&held[side].benchmarks);
    }
    free(shared);
    return ok;
}
