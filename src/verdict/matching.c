#include "verdict/matching.h"

#include <string.h>

struct entry {
    const char *name;
    const struct snapshot_benchmark *benchmark;
    const struct entry *process; /* itself, or the one that it is a phase of; else NULL */
    const struct entry *partner;
};

/* The benchmarks of all the runs of a side. */
struct roster {
    struct name_set names;
    ARRAY(struct entry) entries;
    bool has_harness;
};

static struct entry *find_entry(const struct roster *roster, const char *name)
{
    size_t index = name_set_find(&roster->names, name);
    return index < roster->entries.count ? &roster->entries.items[index] : NULL;
}

/* A phase is named PROCESS/PHASE, and either part may have slashes of its own. */
static const struct entry *find_process(const struct roster *roster, const char *name)
{
    char *prefix = xstrdup(name), *slash = NULL;
    const struct entry *entry;
    while (!((entry = find_entry(roster, prefix)) && entry->benchmark->is_process) && (slash = strrchr(prefix, '/')))
        *slash = '\0';
    free(prefix);
    return entry && entry->benchmark->is_process ? entry : NULL;
}

static struct roster roster_of(const struct selection *side)
{
    struct roster roster = {0};
    bool has_process = false;
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct snapshot *run = &side->runs.items[r];
        for (size_t b = 0; b < run->benchmarks.count; b++) {
            const char *name = run->names.names.items[b];
            if (side->benchmark && strcmp(name, side->benchmark) != 0)
                continue;
            if (name_set_add(&roster.names, name) == roster.entries.count)
                *PUSH(roster.entries) = (struct entry){.name = name, .benchmark = &run->benchmarks.items[b]};
            has_process = has_process || run->benchmarks.items[b].is_process;
        }
    }
    for (size_t i = 0; has_process && i < roster.entries.count; i++) {
        struct entry *entry = &roster.entries.items[i];
        entry->process = find_process(&roster, entry->name);
        roster.has_harness = roster.has_harness || !entry->process;
    }
    return roster;
}

static void join(struct entry *base, struct entry *candidate)
{
    if (base && candidate && !base->partner && !candidate->partner) {
        base->partner = candidate;
        candidate->partner = base;
    }
}

static const char *parameters_of(const struct entry *entry)
{
    return entry->benchmark->parameters ? entry->benchmark->parameters : "";
}

/* NULL unless exactly one process has these parameters. */
static struct entry *process_with(const struct roster *roster, const char *parameters)
{
    struct entry *found = NULL;
    for (size_t i = 0; i < roster->entries.count; i++) {
        struct entry *entry = &roster->entries.items[i];
        if (entry->process == entry && strcmp(parameters_of(entry), parameters) == 0) {
            if (found)
                return NULL;
            found = entry;
        }
    }
    return found;
}

static void join_rosters(struct roster *base, struct roster *candidate)
{
    struct entry *entries = base->entries.items;
    size_t count = base->entries.count;
    if (count == 1 && candidate->entries.count == 1)
        join(entries, candidate->entries.items);
    for (size_t i = 0; i < count; i++)
        join(&entries[i], find_entry(candidate, entries[i].name));
    for (size_t i = 0; i < count; i++)
        if (!entries[i].partner && entries[i].process == &entries[i])
            join(process_with(base, parameters_of(&entries[i])), process_with(candidate, parameters_of(&entries[i])));
    for (size_t i = 0; i < count; i++) {
        const struct entry *process = entries[i].process;
        if (!entries[i].partner && process && process->partner) {
            char *name = xasprintf("%s%s", process->partner->name, entries[i].name + strlen(process->name));
            join(&entries[i], find_entry(candidate, name));
            free(name);
        }
    }
}

static const char *common_title(const struct entry *base)
{
    if (strcmp(base->name, base->partner->name) == 0 || !base->process)
        return base->partner->name;
    const char *parameters = parameters_of(base->process), *phase = base->name + strlen(base->process->name);
    if (!*phase)
        return *parameters ? parameters : "(whole command)";
    return *parameters ? base->name : phase + 1;
}

/* A benchmark picked on one side only is compared with its namesake, or with all that the other side has. */
static bool pick_counterpart(const struct selection *picked, struct selection *other, struct error *err)
{
    if (!picked->benchmark || other->benchmark)
        return true;
    const struct snapshot *run = &other->runs.items[0];
    if (snapshot_find_benchmark(run, picked->benchmark))
        other->benchmark = picked->benchmark;
    else if (run->benchmarks.count > 1)
        return error_input(err, "run %lld has no benchmark '%s'; pick one of its own with RUN:BENCHMARK",
                           (long long)run->id, picked->benchmark);
    return true;
}

static void record_matches(struct comparison *comparison, const struct roster *base, const struct roster *candidate)
{
    for (size_t i = 0; i < base->entries.count; i++) {
        const struct entry *entry = &base->entries.items[i], *partner = entry->partner;
        if (!partner) {
            strings_add(&comparison->lost, entry->name);
            continue;
        }
        *PUSH(comparison->matches) = (struct match){.name = {entry->name, partner->name},
                                                    .benchmark = {entry->benchmark, partner->benchmark},
                                                    .title = common_title(entry),
                                                    .wraps_harness = base->has_harness && entry->process == entry};
    }
    for (size_t i = 0; i < candidate->entries.count; i++)
        if (!candidate->entries.items[i].partner)
            strings_add(&comparison->added, candidate->entries.items[i].name);
}

bool match_benchmarks(struct comparison *comparison, struct error *err)
{
    struct selection *sides = comparison->sides;
    if (!pick_counterpart(&sides[BASE], &sides[CANDIDATE], err) ||
        !pick_counterpart(&sides[CANDIDATE], &sides[BASE], err))
        return false;
    struct roster rosters[] = {roster_of(&sides[BASE]), roster_of(&sides[CANDIDATE])};
    join_rosters(&rosters[BASE], &rosters[CANDIDATE]);
    record_matches(comparison, &rosters[BASE], &rosters[CANDIDATE]);
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        name_set_free(&rosters[side].names);
        free(rosters[side].entries.items);
    }
    return true;
}
