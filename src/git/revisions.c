#include "git/revisions.h"

#include <stdio.h>
#include <string.h>

#include "git/git.h"

/* CI checks out one commit of one branch. */
static bool add_fetch_hint(struct error *err)
{
    struct error unused;
    char *shallow = git_output(NULL, (const char *[]){"rev-parse", "--is-shallow-repository", NULL}, &unused);
    size_t length = strlen(err->message);
    if (shallow && strcmp(shallow, "true") == 0)
        snprintf(
            err->message + length, sizeof err->message - length,
            "; this is a shallow clone, so run\n  git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'");
    free(shallow);
    return false;
}

bool revisions_add(struct revisions *revisions, const char *name, struct error *err)
{
    bool uncommitted = strcmp(name, ".") == 0;
    char *commit = git_resolve_commit(NULL, uncommitted ? "HEAD" : name, err);
    if (!commit) {
        struct error unused;
        char *remote = xasprintf("refs/remotes/origin/%s", name);
        commit = git_resolve_commit(NULL, remote, &unused);
        free(remote);
    }
    if (!commit)
        return add_fetch_hint(err);
    *PUSH(revisions->list) = (struct revision){xstrdup(name), commit, uncommitted};
    return true;
}

static bool add_range(struct revisions *revisions, const char *text, const char *dots, struct error *err)
{
    bool from_merge_base = dots[2] == '.';
    const char *second = dots + (from_merge_base ? 3 : 2);
    char *first = dots > text ? xstrndup(text, dots - text) : xstrdup("HEAD");
    bool ok = revisions_add(revisions, first, err) && revisions_add(revisions, *second ? second : "HEAD", err);
    free(first);
    if (!ok || !from_merge_base)
        return ok;
    struct revision *base = &revisions->list.items[revisions->list.count - 2];
    char *commit = git_output(NULL, (const char *[]){"merge-base", base[0].commit, base[1].commit, NULL}, err);
    if (!commit) {
        error_set(err, EXIT_BAD_INPUT, "%s and %s have no common ancestor", base[0].name, base[1].name);
        return add_fetch_hint(err);
    }
    free(base->commit);
    base->commit = commit;
    return true;
}

bool revisions_parse(struct revisions *revisions, const char *text, struct error *err)
{
    struct strings items = {0};
    strings_split(&items, text, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        const char *item = items.items[i] + strspn(items.items[i], " "), *dots = strstr(item, "..");
        if (!*item)
            ok = error_input(err, "the list of revisions '%s' has an empty one", text);
        else
            ok = dots ? add_range(revisions, item, dots, err) : revisions_add(revisions, item, err);
    }
    strings_free(&items);
    return ok;
}

void revisions_free(struct revisions *revisions)
{
    for (size_t i = 0; i < revisions->list.count; i++) {
        free(revisions->list.items[i].name);
        free(revisions->list.items[i].commit);
    }
    free(revisions->list.items);
}

bool commits_between(const struct revision *oldest, const struct revision *newest, struct strings *commits,
                     struct error *err)
{
    char *range = xasprintf("%s..%s", oldest->commit, newest->commit);
    char *line = git_output(NULL, (const char *[]){"rev-list", "--reverse", "--first-parent", range, "--", NULL}, err);
    char *descendants = git_output(NULL, (const char *[]){"rev-list", "--ancestry-path", range, "--", NULL}, err);
    bool ok = line && descendants;
    if (ok && !*descendants) {
        error_set(err, EXIT_BAD_INPUT, "%s must be an ancestor of %s, and another commit", oldest->name, newest->name);
        ok = add_fetch_hint(err);
    }
    if (ok) {
        /* If the oldest came in by a merge, the first parents before that merge lack it. */
        char *first = line;
        for (size_t length = strlen(oldest->commit); !memmem(descendants, strlen(descendants), first, length);)
            first += length + 1;
        strings_add(commits, oldest->commit);
        strings_split(commits, first, '\n');
    }
    free(range);
    free(line);
    free(descendants);
    return ok;
}
