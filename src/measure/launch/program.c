#include "measure/launch/program.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "base/path.h"

static bool is_program(const char *folder, const char *path)
{
    char *place = path_from(folder, path);
    struct stat status;
    bool found = stat(place, &status) == 0 && S_ISREG(status.st_mode) && access(place, X_OK) == 0;
    free(place);
    return found;
}

char *find_program(const char *name, const char *search, const char *folder)
{
    if (strchr(name, '/'))
        return xstrdup(name);
    if (!search)
        search = getenv("PATH");
    struct strings places = {0};
    strings_split(&places, search ? search : "/usr/local/bin:/usr/bin:/bin", ':');
    char *path = NULL;
    for (size_t i = 0; !path && i < places.count; i++) {
        path = xasprintf("%s/%s", *places.items[i] ? places.items[i] : ".", name);
        if (!is_program(folder, path))
            replace_text(&path, NULL);
    }
    strings_free(&places);
    return path ? path : xstrdup("");
}
