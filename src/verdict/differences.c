/* What differed between the set-ups of two sides. */
#include "verdict/explanation.h"

static void add_difference(struct comparison *comparison, const char *prefix, const char *key, const char *base,
                           const char *candidate)
{
    if (!same_text(base, candidate))
        *PUSH(comparison->differences) =
            (struct difference){xasprintf("%s%s", prefix, key), {xstrdup(base), xstrdup(candidate)}};
}

static char *commit_of(const struct run *run)
{
    return xasprintf("%.12s%s", run->git_commit, run->git_dirty == GIT_DIRTY ? " with changes" : "");
}

/* Where a fact that the user did not give is absent, it is only unknown. */
static bool fact_matters(const struct run *base, const struct run *candidate, const char *key)
{
    static const char *const given[] = {"environment", "input", "shell", "pinned_cpus", "setup", "prepare", NULL};
    if (strncmp(key, "load", strlen("load")) == 0 || same_text(key, "seed") || same_text(key, "rerun_of"))
        return false; /* these differ between any two runs */
    if (same_text(key, "executable_hash") &&
        !same_text(pairs_find(&base->facts, "executable"), pairs_find(&candidate->facts, "executable")))
        return false;
    return name_index(given, key, -1) >= 0 || (pairs_find(&base->facts, key) && pairs_find(&candidate->facts, key));
}

static void add_pairs(struct comparison *comparison, bool of_tags)
{
    const struct run *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    const struct pairs *pairs[] = {of_tags ? &base->tags : &base->facts,
                                   of_tags ? &candidate->tags : &candidate->facts};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < pairs[side]->count; i++) {
            const char *key = pairs[side]->items[i].key, *earlier = pairs_find(pairs[BASE], key);
            if ((side == BASE || !earlier) && (of_tags || fact_matters(base, candidate, key)))
                add_difference(comparison, of_tags ? "tag " : "", key, earlier, pairs_find(pairs[CANDIDATE], key));
        }
    }
}

void find_differences(struct comparison *comparison)
{
    const struct run *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    add_difference(comparison, "", "machine", base->machine, candidate->machine);
    if (base->git_commit && candidate->git_commit) {
        char *a = commit_of(base), *b = commit_of(candidate);
        add_difference(comparison, "", "commit", a, b);
        free(a);
        free(b);
    }
    add_pairs(comparison, false);
    add_pairs(comparison, true);
}
