#include "experiment/inheritance.h"

#include <fnmatch.h>
#include <json.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/secrets.h"

static bool is_incidental(const char *name)
{
    static const char *const patterns[] = {
        "_",         "PWD",       "OLDPWD",       "SHLVL",     "LINES",      "COLUMNS",        "BENCHDB_*",
        "SSH_*",     "TMUX*",     "STY",          "WINDOW*",   "*DISPLAY",   "*TERM*",         "*_TTY",
        "*_PID",     "*SESSION*", "*_WINDOW*",    "*_SOCK*",   "XAUTHORITY", "VSCODE_*",       "KITTY_*",
        "KONSOLE_*", "ZELLIJ*",   "*_STARTUP_ID", "MAKEFLAGS", "GITHUB_*",   "JOURNAL_STREAM", "INVOCATION_ID"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

json_object *describe_inheritance(void)
{
    json_object *digests = allocated(json_object_new_object());
    for (char **variable = environ; *variable; variable++) {
        size_t length = strcspn(*variable, "=");
        char *name = xstrndup(*variable, length),
             *value = masked_value(name, *variable + length + !!(*variable)[length]);
        if (!is_incidental(name))
            json_object_object_add(digests, name, json_object_new_int64((uint32_t)XXH3_64bits(value, strlen(value))));
        free(value);
        free(name);
    }
    return digests;
}

static const char *first_unmatched(json_object *a, json_object *b)
{
    json_object_object_foreach(a, name, digest)
    {
        if (!json_object_equal(digest, json_object_object_get(b, name)))
            return name;
    }
    return NULL;
}

const char *inheritances_differ(json_object *a, json_object *b)
{
    if (!json_object_is_type(a, json_type_object) || !json_object_is_type(b, json_type_object))
        return NULL;
    const char *name = first_unmatched(a, b);
    return name ? name : first_unmatched(b, a);
}
