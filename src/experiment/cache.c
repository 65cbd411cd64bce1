#include "experiment/cache.h"

#include <elf.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <time.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/files.h"
#include "base/path.h"
#include "measure/session/fingerprint.h"

#define MOST_BYTES ((off_t)1 << 30)
#define LEAST_CHARGE ((off_t)64 << 10) /* which bounds the number of files too */
#define SMALL_PUTS_PER_TRIM 256
#define SCRATCH_SECONDS ((time_t)7 * 24 * 3600)

char *cache_folder(bool create)
{
    const char *named = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool is_named = named && *named == '/';
    if (!is_named && !(home && *home == '/'))
        return NULL;
    char *path = is_named ? xasprintf("%s/benchdb", named) : xasprintf("%s/.cache/benchdb", home);
    for (char *slash = path; create && access(path, F_OK) != 0 && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    if (create)
        mkdir(path, 0700);
    struct stat status;
    bool is_private = stat(path, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077);
    char *real = is_private ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}

bool cache_touch(const char *cache, const char *name)
{
    char *path = path_from(cache, name);
    bool exists = utimensat(AT_FDCWD, path, NULL, 0) == 0 || access(path, F_OK) == 0;
    free(path);
    return exists;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void cache_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

struct cache_entry {
    char *path;
    off_t charge;
    double used;
};

static int latest_first(const void *left, const void *right)
{
    const struct cache_entry *a = left, *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

static void trim(const char *cache)
{
    struct strings names = {0};
    list_folder(&names, "%s", cache);
    struct cache_entry *entries = xcalloc(names.count + 1, sizeof *entries);
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        entries[i].path = path_from(cache, names.items[i]);
        if (lstat(entries[i].path, &status) != 0)
            continue;
        entries[i].used = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        if (!S_ISDIR(status.st_mode))
            entries[i].charge = MAX(status.st_size, LEAST_CHARGE);
        else if (time(NULL) - status.st_mtime > SCRATCH_SECONDS)
            cache_remove(entries[i].path);
    }
    qsort(entries, names.count, sizeof *entries, latest_first);
    off_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        total += entries[i].charge;
        if (total > MOST_BYTES)
            unlink(entries[i].path);
        free(entries[i].path);
    }
    free(entries);
    strings_free(&names);
}

/* Writing past `ulimit -f` would raise a signal. */
static int open_draft(char *draft, off_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)size <= limit.rlim_cur ? mkostemp(draft, O_CLOEXEC) : -1;
}

static void publish(const char *cache, const char *draft, const char *name, bool is_whole, off_t size)
{
    char *path = path_from(cache, name);
    if (!is_whole || rename(draft, path) != 0)
        unlink(draft);
    free(path);
    /* Looking at every file takes longer than a short run. */
    if (size > LEAST_CHARGE || arc4random() % SMALL_PUTS_PER_TRIM == 0)
        trim(cache);
}

void cache_put_text(const char *cache, const char *name, const char *text)
{
    char *draft = path_from(cache, "draft-XXXXXX");
    ssize_t size = (ssize_t)strlen(text);
    int fd = open_draft(draft, size);
    if (fd >= 0) {
        bool is_whole = write(fd, text, size) == size;
        publish(cache, draft, name, close(fd) == 0 && is_whole, size);
    }
    free(draft);
}

/* A hash with an @ is of a size and a time, and names no content. */
void cache_put_program(const char *cache, const char *hash, const char *path)
{
    if (strchr(hash, '@') || cache_touch(cache, hash))
        return;
    struct error unreadable;
    struct stat status;
    char magic[SELFMAG], *draft = path_from(cache, "draft-XXXXXX");
    int in = open_users_file(path, O_NONBLOCK, &unreadable);
    bool is_program = in >= 0 && fstat(in, &status) == 0 && pread(in, magic, SELFMAG, 0) == SELFMAG &&
                      memcmp(magic, ELFMAG, SELFMAG) == 0;
    int out = is_program ? open_draft(draft, status.st_size) : -1;
    if (out >= 0) {
        bool is_whole = sendfile(out, in, NULL, status.st_size) == status.st_size && fchmod(out, 0500) == 0;
        is_whole = close(out) == 0 && is_whole;
        char *copied = hash_file(draft);
        publish(cache, draft, hash, is_whole && same_text(copied, hash), status.st_size);
        free(copied);
    }
    if (in >= 0)
        close(in);
    free(draft);
}

char *cache_make_scratch(const char *cache)
{
    char *path = path_from(cache, "rerun-XXXXXX");
    if (!mkdtemp(path))
        replace_text(&path, NULL);
    return path;
}
