/* What differed between the set-ups of two sides. */
#include "output/comparison.h"

static void add_difference(struct findings *findings, const char *key, const char *base, const char *candidate)
{
    if (!same_text(base, candidate))
        *PUSH(findings->differences) = (struct difference){key, {xstrdup(base), xstrdup(candidate)}};
}

static bool starts_with_word(const char *key, const char *word)
{
    return strncmp(key, word, strlen(word)) == 0;
}

/* These differ between any two runs. */
static bool is_passing(const char *key)
{
    return starts_with_word(key, "load") || same_text(key, "seed");
}

/* What the user gave. Where any other fact is absent, it is only unknown. */
static bool absence_matters(const char *key)
{
    static const char *const given[] = {"environment", "input", "shell", "pinned_cpus", "setup", "prepare"};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (same_text(key, given[i]))
            return true;
    return starts_with_word(key, "tag ");
}

static void add_commits(struct findings *findings, const struct snapshot *base, const struct snapshot *candidate)
{
    if (!base->git_commit || !candidate->git_commit)
        return;
    char *a = xasprintf("%.12s%s", base->git_commit, base->git_dirty ? " with changes" : "");
    char *b = xasprintf("%.12s%s", candidate->git_commit, candidate->git_dirty ? " with changes" : "");
    add_difference(findings, "commit", a, b);
    free(a);
    free(b);
}

void find_differences(struct findings *findings)
{
    const struct snapshot *base = first_run(findings->comparison, BASE);
    const struct snapshot *candidate = first_run(findings->comparison, CANDIDATE);
    add_difference(findings, "machine", base->machine, candidate->machine);
    add_commits(findings, base, candidate);
    bool same_path = same_text(snapshot_fact(base, "executable"), snapshot_fact(candidate, "executable"));
    for (size_t i = 0; i < base->facts.count; i++) {
        const struct snapshot_note *fact = &base->facts.items[i];
        if (!same_path && same_text(fact->key, "executable_hash"))
            continue;
        const char *other = snapshot_fact(candidate, fact->key);
        if (!is_passing(fact->key) && (other || absence_matters(fact->key)))
            add_difference(findings, fact->key, fact->text, other);
    }
    for (size_t i = 0; i < candidate->facts.count; i++) {
        const struct snapshot_note *fact = &candidate->facts.items[i];
        if (absence_matters(fact->key) && !snapshot_fact(base, fact->key))
            add_difference(findings, fact->key, NULL, fact->text);
    }
}
