#include "git/lineage.h"

#include "git/branches.h"
#include "git/git.h"

bool is_ancestor(const char *older, const char *newer)
{
    struct error unused;
    char *answer = git_output(NULL, (const char *[]){"merge-base", "--is-ancestor", older, newer, NULL}, &unused);
    bool is = answer;
    free(answer);
    return is;
}

bool commits_of_range(const char *text, struct strings *commits, char **branch, struct error *err)
{
    struct revisions ends = {0};
    bool ok =
        (!strchr(text, ',') || error_input(err, "--revs takes a range here, such as v1.2..main, or one commit")) &&
        revisions_parse(&ends, text, err);
    const struct revision *first = ends.list.items, *last = ok ? &first[ends.list.count - 1] : NULL;
    ok =
        ok && (!last->uncommitted || error_input(err, "--revs takes commits here; plain `run` measures the work tree"));
    if (ok && first == last) {
        strings_add(commits, last->commit);
    } else if (ok) {
        char *range = xasprintf("%s..%s", first->commit, last->commit);
        char *line =
            git_output(NULL, (const char *[]){"rev-list", "--reverse", "--first-parent", range, "--", NULL}, err);
        ok = line && (*line || same_text(first->commit, last->commit) ||
                      error_input(err, "%s has no commits; the older revision comes first", text));
        if (ok && *line)
            strings_split(commits, line, '\n');
        free(line);
        free(range);
    }
    *branch = ok ? git_branch_named(last->name) : NULL;
    if (ok && !*branch)
        *branch = git_branch_holding(NULL, last->commit);
    revisions_free(&ends);
    return ok;
}
