#include "measure/launch/program.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/database_guard.h"
#include "base/names.h"

char *path_from(const char *folder, const char *path)
{
    return folder && *path != '/' ? xasprintf("%s/%s", folder, path) : xstrdup(path);
}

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

char *hash_file(const char *path)
{
    struct error unreadable;
    int fd = open_users_file(path, O_NONBLOCK, &unreadable);
    if (fd < 0)
        return NULL;
    struct stat status;
    void *content = MAP_FAILED;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        content = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    close(fd);
    if (content == MAP_FAILED)
        return NULL;
    XXH128_hash_t hash = XXH3_128bits(content, status.st_size);
    munmap(content, status.st_size);
    return xasprintf("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}
