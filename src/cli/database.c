#include "cli/database.h"

#include <string.h>

#include "base/path.h"
#include "measure/git.h"

static char *default_database(void)
{
    char *root = git_work_tree_root(NULL);
    char *path = root ? xasprintf("%s/benchdb.db", root) : xstrdup("benchdb.db");
    free(root);
    return path;
}

bool locate_database(const char *option, char **path, struct error *err)
{
    if (option && !*option)
        return error_input(err, "--db needs a path");
    const char *given = option ? option : getenv("BENCHDB_DB");
    *path = given && *given ? xstrdup(given) : default_database();
    return true;
}

static void announce_wait(const char *path)
{
    notice("waiting for another program to release its lock on %s", path);
}

struct store *open_database(const struct invocation *call, enum store_access access, struct error *err)
{
    return store_open(call->db, access, announce_wait, err);
}

bool check_output(const struct invocation *call, const char *path, struct error *err)
{
    return !path || !is_same_file(path, call->db) || error_input(err, "-o %s would overwrite the database", path);
}

bool check_tags(const struct strings *tags, struct error *err)
{
    for (size_t i = 0; i < tags->count; i++) {
        if (!strchr(tags->items[i], '=') || tags->items[i][0] == '=')
            return error_input(err, "--tag takes key=value, not '%s'", tags->items[i]);
    }
    return true;
}

void apply_tags(struct run *run, const struct strings *tags)
{
    for (size_t i = 0; i < tags->count; i++) {
        size_t key_length = strcspn(tags->items[i], "=");
        char *key = xstrndup(tags->items[i], key_length);
        run_set_tag(run, key, tags->items[i] + key_length + 1);
        free(key);
    }
}
