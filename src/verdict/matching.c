#include "verdict/matching.h"

#include "base/buffer.h"

struct roster_entry {
    const struct benchmark *benchmark;
    const struct roster_entry *partner;
};

/* The benchmarks of all the runs of a side. */
struct roster {
    struct name_set names;
    ARRAY(struct roster_entry) entries;
};

static struct roster roster_of(const struct selection *side)
{
    struct roster roster = {0};
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct run *run = side->runs.items[r];
        for (size_t b = 0; b < run->benchmarks.count; b++) {
            const struct benchmark *benchmark = run->benchmarks.items[b];
            if (benchmark->series.count && (!side->benchmark || same_text(benchmark->name, side->benchmark)) &&
                name_set_add(&roster.names, benchmark->name) == roster.entries.count)
                *PUSH(roster.entries) = (struct roster_entry){benchmark, NULL};
        }
    }
    return roster;
}

static int by_key(const void *left, const void *right)
{
    return strcmp(((const struct pair *)left)->key, ((const struct pair *)right)->key);
}

static void add_parameters(struct buffer *text, const struct benchmark *benchmark)
{
    size_t count = benchmark->parameters.count;
    struct pair *sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = benchmark->parameters.items[i];
    qsort(sorted, count, sizeof *sorted, by_key);
    for (size_t i = 0; i < count; i++)
        buffer_printf(text, "%s%s=%s", i ? "/" : "", sorted[i].key, sorted[i].value);
    free(sorted);
}

/* Each way to match writes a key for the benchmarks that it applies to. */
typedef bool key_writer(const struct roster *own, enum role side, const struct benchmark *benchmark,
                        struct buffer *key);

static bool process_by_name(const struct roster *own, enum role side, const struct benchmark *benchmark,
                            struct buffer *key)
{
    (void)own, (void)side;
    buffer_add_text(key, benchmark->name);
    return benchmark->kind == BENCHMARK_PROCESS;
}

static bool process_by_parameters(const struct roster *own, enum role side, const struct benchmark *benchmark,
                                  struct buffer *key)
{
    (void)own, (void)side;
    add_parameters(key, benchmark);
    return benchmark->recipe;
}

static bool part_of_process(const struct roster *own, enum role side, const struct benchmark *benchmark,
                            struct buffer *key)
{
    size_t parent = benchmark->parent ? name_set_find(&own->names, benchmark->parent->name) : NAME_ABSENT;
    const struct roster_entry *process = parent < own->entries.count ? &own->entries.items[parent] : NULL;
    if (!process || !process->partner || !benchmark->part)
        return false;
    buffer_printf(key, "%p %d %s", (const void *)(side == BASE ? process : process->partner), benchmark->kind,
                  benchmark->part);
    return true;
}

/* A harness's process is no counterpart of anything that is measured inside one. */
static bool any_by_name(const struct roster *own, enum role side, const struct benchmark *benchmark, struct buffer *key)
{
    (void)own, (void)side;
    buffer_add_text(key, benchmark->name);
    return !benchmark->has_cases;
}

/* Go ends a name with the number of CPUs that it used, unless that is 1. */
static bool case_without_procs(const struct roster *own, enum role side, const struct benchmark *benchmark,
                               struct buffer *key)
{
    (void)own, (void)side;
    const char *dash = strrchr(benchmark->name, '-');
    bool has_suffix = dash && same_text(dash + 1, pairs_find(&benchmark->parameters, "gomaxprocs"));
    buffer_add(key, benchmark->name, has_suffix ? (size_t)(dash - benchmark->name) : strlen(benchmark->name));
    return benchmark->kind == BENCHMARK_CASE;
}

/* Joins those that are the only ones on their sides with a key, and have no partner yet. */
static void join_by(key_writer *write_key, struct roster rosters[SIDE_COUNT])
{
    struct name_set keys = {0};
    struct buffer key = {0};
    ARRAY(struct {
        struct roster_entry *entry[SIDE_COUNT];
        bool is_ambiguous;
    })
    found = {0};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < rosters[side].entries.count; i++) {
            struct roster_entry *entry = &rosters[side].entries.items[i];
            buffer_set_length(&key, 0);
            if (!write_key(&rosters[side], side, entry->benchmark, &key))
                continue;
            size_t number = name_set_add(&keys, buffer_text(&key));
            while (number >= found.count)
                memset(PUSH(found), 0, sizeof *found.items);
            found.items[number].is_ambiguous |= found.items[number].entry[side] || entry->partner;
            found.items[number].entry[side] = entry;
        }
    }
    for (size_t i = 0; i < found.count; i++) {
        struct roster_entry *base = found.items[i].entry[BASE], *candidate = found.items[i].entry[CANDIDATE];
        if (base && candidate && !found.items[i].is_ambiguous) {
            base->partner = candidate;
            candidate->partner = base;
        }
    }
    free(found.items);
    buffer_free(&key);
    name_set_free(&keys);
}

static char *common_title(const struct benchmark *base, const struct benchmark *candidate)
{
    if (same_text(base->name, candidate->name) || !(base->recipe || base->parent))
        return xstrdup(candidate->name);
    struct buffer title = {0};
    if (base->parent)
        buffer_add_text(&title, base->parameters.count || !base->part ? base->name : base->part);
    else
        add_parameters(&title, base);
    buffer_add_text(&title, title.length ? "" : "(whole command)");
    return buffer_take(&title);
}

/* A benchmark picked on one side only is compared with its namesake, or with all that the other side has. */
static bool pick_counterpart(const struct selection *picked, struct selection *other, struct error *err)
{
    if (!picked->benchmark || other->benchmark)
        return true;
    const struct run *run = other->runs.items[0];
    if (run_find_benchmark(run, picked->benchmark))
        other->benchmark = picked->benchmark;
    else if (run->benchmarks.count > 1)
        return error_input(err, "run %lld has no benchmark '%s'; pick one of its own with RUN:BENCHMARK",
                           (long long)run->id, picked->benchmark);
    return true;
}

static void record_matches(struct comparison *comparison, const struct roster rosters[SIDE_COUNT])
{
    for (size_t i = 0; i < rosters[BASE].entries.count; i++) {
        const struct roster_entry *entry = &rosters[BASE].entries.items[i];
        const struct benchmark *base = entry->benchmark, *candidate = entry->partner ? entry->partner->benchmark : NULL;
        if (candidate)
            *PUSH(comparison->matches) =
                (struct match){{base, candidate},
                               common_title(base, candidate),
                               .wraps_harness = base->has_cases && !comparison->sides[BASE].benchmark};
        else
            strings_add(&comparison->lost, base->name);
    }
    for (size_t i = 0; i < rosters[CANDIDATE].entries.count; i++)
        if (!rosters[CANDIDATE].entries.items[i].partner)
            strings_add(&comparison->added, rosters[CANDIDATE].entries.items[i].benchmark->name);
}

bool match_benchmarks(struct comparison *comparison, struct error *err)
{
    static key_writer *const ways[] = {process_by_name, process_by_parameters, part_of_process, any_by_name,
                                       case_without_procs};
    struct selection *sides = comparison->sides;
    if (!pick_counterpart(&sides[BASE], &sides[CANDIDATE], err) ||
        !pick_counterpart(&sides[CANDIDATE], &sides[BASE], err))
        return false;
    struct roster rosters[] = {roster_of(&sides[BASE]), roster_of(&sides[CANDIDATE])};
    if (rosters[BASE].entries.count == 1 && rosters[CANDIDATE].entries.count == 1) {
        rosters[BASE].entries.items->partner = rosters[CANDIDATE].entries.items;
        rosters[CANDIDATE].entries.items->partner = rosters[BASE].entries.items;
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        join_by(ways[i], rosters);
    record_matches(comparison, rosters);
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        name_set_free(&rosters[side].names);
        free(rosters[side].entries.items);
    }
    return true;
}
