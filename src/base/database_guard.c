#include "base/database_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

const char *const database_suffixes[] = {"", "-journal", "-wal", "-shm", NULL};

static char *guarded;

void guard_database(const char *path)
{
    replace_text(&guarded, path);
}

static bool is_same_place(const char *a, const char *b)
{
    const char *name_a = basename(a), *name_b = basename(b);
    if (strcmp(name_a, name_b) != 0)
        return false;
    char *folder_a = xasprintf("%.*s.", (int)(name_a - a), a), *folder_b = xasprintf("%.*s.", (int)(name_b - b), b);
    bool same = is_same_file(folder_a, folder_b);
    free(folder_a);
    free(folder_b);
    return same;
}

bool is_database_file(const char *path)
{
    if (!guarded)
        return false;
    /* Side files come and go, and lie beside the file that a link leads to. */
    char *real = realpath(guarded, NULL);
    bool found = false;
    for (const char *const *suffix = database_suffixes; *suffix && !found; suffix++) {
        char *file = xasprintf("%s%s", real ? real : guarded, *suffix);
        found = is_same_file(path, file) || is_same_place(path, file);
        free(file);
    }
    free(real);
    return found;
}

int open_users_file(const char *path, int flags, struct error *err)
{
    if (is_database_file(path ? path : "/proc/self/fd/0")) {
        error_set(err, EXIT_BAD_INPUT, "this is the database itself, or one of its side files");
        return -1;
    }
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC | flags) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        error_set(err, EXIT_BAD_INPUT, "%s", strerror(errno));
    return fd;
}
