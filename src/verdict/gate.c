/* A gate passes only what it has judged. */
#include "verdict/explanation.h"

static bool is_about(const struct caveat *caveat, const struct benchmark *benchmark)
{
    return !caveat->benchmark || same_text(caveat->benchmark, benchmark->name) ||
           (benchmark->parent && same_text(caveat->benchmark, benchmark->parent->name));
}

static bool is_fatal(enum caveat_kind kind)
{
    return caveat_bearings[kind] & BEARS_ON_GATE;
}

static bool is_failure(enum caveat_kind kind)
{
    return kind == CAVEAT_WORKLOAD_FAILED;
}

void find_grave_caveats(struct comparison *comparison)
{
    for (struct selection *side = comparison->sides; side < comparison->sides + SIDE_COUNT; side++) {
        for (size_t r = 0; r < side->runs.count; r++) {
            const struct caveats *caveats = &side->runs.items[r]->caveats;
            for (size_t i = 0; i < caveats->count; i++)
                if (is_fatal(caveats->items[i].kind) || is_failure(caveats->items[i].kind))
                    *PUSH(side->grave_caveats) = &caveats->items[i];
        }
    }
}

static const struct caveat *find_caveat(const struct comparison *comparison, const struct match *match, enum role side,
                                        bool (*is_sought)(enum caveat_kind))
{
    for (size_t i = 0; i < comparison->sides[side].grave_caveats.count; i++) {
        const struct caveat *caveat = comparison->sides[side].grave_caveats.items[i];
        if (is_sought(caveat->kind) && is_about(caveat, match->benchmark[side]))
            return caveat;
    }
    return NULL;
}

const struct caveat *fatal_caveat(const struct comparison *comparison, const struct match *match)
{
    for (size_t i = 0; i < comparison->caveats.count; i++) {
        const struct caveat *own = &comparison->caveats.items[i];
        if (is_fatal(own->kind) && is_about(own, match->benchmark[CANDIDATE]))
            return own;
    }
    const struct caveat *base = find_caveat(comparison, match, BASE, is_fatal);
    return base ? base : find_caveat(comparison, match, CANDIDATE, is_fatal);
}

/* --ignore-failure is for a command that always exits so. One that does so only now may have skipped its work. */
static bool failure_is_expected(const struct comparison *comparison, const struct caveat *failure)
{
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct match *match = comparison->deciding.items[i]->match;
        if (failure->benchmark && is_about(failure, match->benchmark[CANDIDATE]))
            return find_caveat(comparison, match, BASE, is_failure);
    }
    return false;
}

static char *new_failure(const struct comparison *comparison)
{
    const struct selection *side = &comparison->sides[CANDIDATE];
    for (size_t i = 0; i < side->grave_caveats.count; i++) {
        const struct caveat *caveat = side->grave_caveats.items[i];
        if (is_failure(caveat->kind) && (!side->benchmark || same_text(caveat->benchmark, side->benchmark)) &&
            !failure_is_expected(comparison, caveat))
            return xasprintf("%s failed", caveat->benchmark ? caveat->benchmark : "the harness");
    }
    return NULL;
}

static char *unjudged_result(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct result *result = comparison->deciding.items[i];
        const struct caveat *fatal = fatal_caveat(comparison, result->match);
        if (fatal)
            return xasprintf("there is no verdict (%s)", caveat_names[fatal->kind]);
        if (result->metric.direction == DIRECTION_NONE && verdict_is_change(result->judgement.verdict))
            return xasprintf("%s changed, and nothing says which way is better; give --direction", result->metric.name);
    }
    return NULL;
}

char *gate_reason(const struct comparison *comparison)
{
    static const struct {
        enum caveat_kind kind;
        const char *reason;
    } unfair[] = {
        {CAVEAT_DIFFERENT_MACHINES, "the runs come from different machines"},
        {CAVEAT_SAME_RUN, "both sides are one run"},
        {CAVEAT_INTERRUPTED, "a run was cut short"},
    };
    const struct comparison_settings *settings = &comparison->settings;
    if (!settings->fail_on)
        return NULL;
    for (enum verdict verdict = VERDICT_COUNT; verdict-- > 0;)
        if (comparison->tally[verdict] && (settings->fail_on & 1U << verdict))
            return xstrdup(verdict_names[verdict]);
    if (!comparison->deciding.count)
        return xstrdup("nothing was compared");
    if (comparison->lost.count && !settings->allow_missing)
        return xstrdup("a benchmark is missing");
    for (size_t i = 0; i < COUNT_OF(unfair); i++)
        if (caveats_have(&comparison->caveats, unfair[i].kind))
            return xstrdup(unfair[i].reason);
    char *reason = unjudged_result(comparison);
    return reason ? reason : new_failure(comparison);
}
