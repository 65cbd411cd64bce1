#include "cli/database.h"

#include <string.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/path.h"
#include "git/exclude.h"
#include "git/git.h"
#include "plan/reference.h"

#define DEFAULT_NAME "benchdb.db"

static char *default_database(void)
{
    char *root = git_work_tree_root(NULL);
    char *path = path_from(root, DEFAULT_NAME);
    free(root);
    return path;
}

const char *named_database(const struct invocation *call)
{
    const char *variable = getenv("BENCHDB_DB");
    char *usual = variable && *variable ? xstrdup(variable) : default_database();
    bool is_usual = is_same_file(usual, call->db);
    free(usual);
    return is_usual ? NULL : call->db;
}

bool locate_database(const char *option, char **path, struct error *err)
{
    if (option && !*option)
        return error_input(err, "--db needs a path");
    const char *given = option ? option : getenv("BENCHDB_DB");
    *path = given && *given ? xstrdup(given) : default_database();
    guard_database(*path);
    return true;
}

static void announce_wait(const char *path)
{
    notice("waiting for another program to release its lock on %s", path);
}

static void hide_default_from_git(const char *path, bool is_new)
{
    char *root = git_work_tree_root(NULL), *usual = path_from(root, DEFAULT_NAME);
    struct error why;
    if (root && is_same_file(path, usual) && !git_exclude_database(root, DEFAULT_NAME, &why) && is_new)
        notice("cannot make git ignore %s; put `/" DEFAULT_NAME "*` in .gitignore, or `git clean` deletes it: %s", path,
               why.message);
    free(usual);
    free(root);
}

struct store *open_database(const struct invocation *call, enum store_access access, struct error *err)
{
    bool is_new = eaccess(call->db, F_OK) != 0;
    struct store *store = store_open(call->db, access, announce_wait, err);
    if (store)
        hide_default_from_git(call->db, is_new);
    return store;
}

bool check_tags(const struct strings *tags, struct error *err)
{
    for (size_t i = 0; i < tags->count; i++) {
        if (!strchr(tags->items[i], '=') || tags->items[i][0] == '=')
            return error_input(err, "--tag takes key=value, not '%s'", tags->items[i]);
        int key_length = (int)strcspn(tags->items[i], "=");
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strncmp(tags->items[earlier], tags->items[i], key_length + 1) == 0 &&
                !same_text(tags->items[earlier], tags->items[i]))
                return error_input(err, "--tag %.*s is given twice; it takes one value", key_length, tags->items[i]);
        }
    }
    return true;
}

bool check_label(const char *label, struct error *err)
{
    const char *fault = label ? label_fault(label) : NULL;
    return !fault || error_input(err, "'%s' cannot be a label: %s", label, fault);
}
