#include "git/branches.h"

#include "git/git.h"
#include "model/history.h"

static const char *branch_name(const char *ref)
{
    if (strncmp(ref, "refs/heads/", 11) == 0)
        return ref + 11;
    const char *slash = strncmp(ref, "refs/remotes/", 13) == 0 ? strchr(ref + 13, '/') : NULL;
    return slash ? slash + 1 : ref;
}

/* A remote's HEAD is listed as the branch that it points to, after a "*". */
static struct strings list_branches(const char *folder, const char *option)
{
    struct error unknown;
    struct strings refs = {0};
    char *lines = git_output(folder,
                             (const char *[]){"for-each-ref", "--sort=committerdate",
                                              "--format=%(if)%(symref)%(then)*%(symref)%(else)%(refname)%(end)", option,
                                              "refs/heads", "refs/remotes", NULL},
                             &unknown);
    if (lines && *lines)
        strings_split(&refs, lines, '\n');
    free(lines);
    return refs;
}

char *git_branch_holding(const char *folder, const char *commit)
{
    char *contains = xasprintf("--contains=%s", commit);
    struct strings refs = list_branches(folder, contains);
    const char *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < refs.count; i++) {
        bool is_default = *refs.items[i] == '*';
        const char *name = branch_name(refs.items[i] + is_default);
        int rank = 2 * is_default + is_usual_main_branch(name);
        if (rank > best_rank) {
            best = name;
            best_rank = rank;
        }
    }
    if (!best) {
        refs = list_branches(folder, "--count=1");
        best = refs.count ? "(detached)" : NULL;
    }
    char *branch = xstrdup(best);
    strings_free(&refs);
    free(contains);
    return branch;
}

char *git_branch_named(const char *name)
{
    struct error unused;
    const char *const ask[] = {"rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", name, NULL};
    char *ref = git_output(NULL, ask, &unused);
    char *branch = ref && branch_name(ref) != ref ? xstrdup(branch_name(ref)) : NULL;
    free(ref);
    return branch;
}
