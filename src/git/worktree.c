#include "git/worktree.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/path.h"
#include "git/folders.h"

#define GITLINK "160000 " /* the mode of a submodule */

/* One repository, the user's or a submodule of it, and where it goes. */
struct checkout {
    const char *source, *target, *commit;
    bool uncommitted;
};

static bool check_out(struct worktree *worktree, const struct checkout *checkout, struct error *err);
static bool add_submodules(struct worktree *worktree, const struct checkout *checkout, struct error *err);

static bool git_does(const char *folder, const char *const *arguments, struct error *err)
{
    char *output = git_output(folder, arguments, err);
    bool ok = output;
    free(output);
    return ok;
}

/* Git skips a submodule that was never initialised; one that the user has a copy of is wanted in any case. Not --init,
 * which would write to the user's configuration. */
static bool fetch_submodule(const char *parent, const char *path, bool has_copy, struct error *err)
{
    const char *const activate_and_update[] = {"-c", "submodule.active=.", "submodule", "update", "--", path, NULL};
    return git_does(parent, activate_and_update + (has_copy ? 0 : 2), err) ||
           error_prefix(err, "cannot get the submodule %s (try `git submodule update --init --recursive`)", path);
}

/* The user's own copy serves if it has the commit, so that neither the network nor credentials are needed. */
static bool add_submodule(struct worktree *worktree, const struct checkout *parent, const char *path,
                          const char *recorded, struct error *err)
{
    char *source = xasprintf("%s/%s", parent->source, path), *target = xasprintf("%s/%s", parent->target, path);
    char *marker = xasprintf("%s/.git", source);
    bool has_copy = access(marker, F_OK) == 0;
    char *commit = has_copy ? git_resolve_commit(source, parent->uncommitted ? "HEAD" : recorded, err) : NULL;
    bool ok = commit ? check_out(worktree, &(struct checkout){source, target, commit, parent->uncommitted}, err)
                     : fetch_submodule(parent->target, path, has_copy, err) &&
                           add_submodules(worktree, &(struct checkout){source, target, recorded, false}, err);
    free(commit);
    free(marker);
    free(source);
    free(target);
    return ok;
}

static bool add_submodules(struct worktree *worktree, const struct checkout *checkout, struct error *err)
{
    struct strings entries = {0}; /* "MODE HASH STAGE\tPATH" */
    const char *folder = checkout->uncommitted ? checkout->source : checkout->target;
    char *list = xasprintf("%s/.gitmodules", folder);
    bool ok = access(list, F_OK) != 0 ||
              git_entries(folder, (const char *[]){"ls-files", "--stage", "-z", NULL}, &entries, err);
    for (size_t i = 0; ok && i < entries.count; i++) {
        char *entry = entries.items[i], *tab = strchr(entry, '\t');
        if (strncmp(entry, GITLINK, strlen(GITLINK)) != 0 || !tab)
            continue;
        char *hash = entry + strlen(GITLINK);
        hash[strcspn(hash, " ")] = 0;
        ok = add_submodule(worktree, checkout, tab + 1, hash, err);
    }
    free(list);
    strings_free(&entries);
    return ok;
}

static bool is_old_product(const struct worktree *worktree, const struct checkout *checkout, const char *path,
                           const char *source)
{
    return worktree->products && checkout->target == worktree->root &&
           name_set_find(worktree->products, path) != NAME_ABSENT && is_binary_file(source);
}

/* Changed, deleted and new files, but not ignored ones or the database. A new file may be left from an old build, so it
 * is made older than all that was checked out, and build tools do not take it for up to date. */
static bool copy_changes(struct worktree *worktree, const struct checkout *checkout, struct error *err)
{
    struct strings entries = {0}; /* "XY PATH" */
    const char *const status[] = {"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", NULL};
    bool ok = git_entries(checkout->source, status, &entries, err);
    for (size_t i = 0; ok && i < entries.count; i++) {
        const char *path = entries.items[i] + 3;
        char *source = path_from(checkout->source, path);
        bool is_new = strchr("?A", entries.items[i][0]) || entries.items[i][1] == 'A';
        bool is_left_out = is_database_file(source) || (is_new && is_old_product(worktree, checkout, path, source));
        free(source);
        if (is_left_out)
            continue;
        worktree->git.dirty |= *entries.items[i] != '?';
        ok = mirror_file(checkout->source, checkout->target, path, err);
        if (is_new)
            backdate_file(checkout->source, checkout->target, path, worktree->created - 1);
    }
    strings_free(&entries);
    return ok;
}

static bool check_out(struct worktree *worktree, const struct checkout *checkout, struct error *err)
{
    strings_add(&worktree->registered, checkout->source);
    strings_add(&worktree->registered, checkout->target);
    const char *const add[] = {"-c",
                               "core.hooksPath=/dev/null",
                               "-c",
                               "submodule.recurse=false",
                               "worktree",
                               "add",
                               "--quiet",
                               "--detach",
                               checkout->target,
                               checkout->commit,
                               NULL};
    return git_does(checkout->source, add, err) && (!checkout->uncommitted || copy_changes(worktree, checkout, err)) &&
           add_submodules(worktree, checkout, err);
}

static bool make_root(struct worktree *worktree, struct error *err)
{
    const char *place = getenv("TMPDIR");
    char *pattern = xasprintf("%s/benchdb-XXXXXX", place && *place ? place : "/tmp");
    if (!mkdtemp(pattern) || !(worktree->root = realpath(pattern, NULL)))
        error_set(err, EXIT_SYSTEM, "cannot make the folder %s: %s", pattern, strerror(errno));
    free(pattern);
    return worktree->root;
}

/* What the name says about the branch. A merge base is on it too. */
static char *branch_of(const struct revision *revision)
{
    struct error unused;
    const char *name = revision->uncommitted ? "HEAD" : revision->name;
    const char *const ask[] = {"rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", name, NULL};
    char *full = git_output(NULL, ask, &unused);
    char *branch = full && strncmp(full, "refs/heads/", 11) == 0 ? xstrdup(full + 11) : NULL;
    free(full);
    return branch;
}

bool worktree_create(struct worktree *worktree, const struct revision *revision, struct error *err)
{
    char *source = git_output(NULL, (const char *[]){"rev-parse", "--show-toplevel", NULL}, err);
    char *prefix = source ? git_output(NULL, (const char *[]){"rev-parse", "--show-prefix", NULL}, err) : NULL;
    worktree->created = time(NULL);
    bool ok =
        prefix && make_root(worktree, err) &&
        check_out(worktree, &(struct checkout){source, worktree->root, revision->commit, revision->uncommitted}, err);
    if (ok) {
        worktree->folder = xasprintf("%s/%s", worktree->root, prefix);
        worktree->folder[strlen(worktree->folder) - 1] = 0;
        worktree->variable = xasprintf("BENCHDB_SOURCE=%s", source);
        worktree->git.commit = xstrdup(revision->commit);
        worktree->git.branch = branch_of(revision);
        worktree->git.commit_time = git_commit_time(NULL, revision->commit);
    }
    free(source);
    free(prefix);
    return ok || error_prefix(err, "checking out %s", revision->name);
}

bool worktree_list_products(const struct worktree *worktree, struct name_set *products, struct error *err)
{
    struct strings paths = {0};
    bool ok = git_entries(worktree->root, (const char *[]){"ls-files", "--others", "-z", NULL}, &paths, err);
    for (size_t i = 0; i < paths.count; i++)
        name_set_add(products, paths.items[i]);
    strings_free(&paths);
    return ok;
}

void worktree_remove(struct worktree *worktree)
{
    if (worktree->root)
        remove_tree(worktree->root);
    for (size_t i = worktree->registered.count; i > 0; i -= 2) {
        struct error unused;
        char **pair = &worktree->registered.items[i - 2];
        git_does(pair[0], (const char *[]){"worktree", "remove", "--force", "--force", pair[1], NULL}, &unused);
    }
    strings_free(&worktree->registered);
    git_facts_free(&worktree->git);
    free(worktree->root);
    free(worktree->folder);
    free(worktree->variable);
    *worktree = (struct worktree){0};
}
