#include "cli/database.h"

#include <string.h>
#include <unistd.h>

/* Looks for .git itself: starting git would double the time of a short command. */
static char *default_database(void)
{
    char *folder = getcwd(NULL, 0), *path = NULL;
    for (bool is_here = true; folder && !path; is_here = false) {
        char *marker = xasprintf("%s/.git", folder), *slash = strrchr(folder, '/');
        if (access(marker, F_OK) == 0)
            path = is_here ? xstrdup("benchdb.db") : xasprintf("%s/benchdb.db", folder);
        free(marker);
        if (!slash)
            break;
        *slash = '\0';
    }
    free(folder);
    return path ? path : xstrdup("benchdb.db");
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
