#include "git/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/memory.h"

static void remove_at(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0)
        return;
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        return;
    fchmod(fd, S_IRWXU); /* some build tools leave read-only folders */
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_at(fd, entry->d_name);
    }
    closedir(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path)
{
    remove_at(AT_FDCWD, path);
}

/* A file or a link that stands where a folder belongs is replaced. */
static void make_parents(char *path, size_t existing_length)
{
    for (char *slash = path + existing_length; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        unlink(path);
        mkdir(path, 0777);
    }
}

static bool copy_content(const char *source, const char *target, mode_t mode, struct error *err)
{
    int in = open_users_file(source, 0, err);
    if (in < 0)
        return false;
    int out = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & 0777);
    ssize_t sent = out < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(out, in, NULL, 1 << 30);
    close(in);
    return ((out < 0 || close(out) == 0) && sent == 0) || error_system(err, "%s", strerror(errno));
}

static bool copy_link(const char *source, const char *target, struct error *err)
{
    char link[PATH_MAX] = "";
    return (readlink(source, link, sizeof link - 1) > 0 && symlink(link, target) == 0) ||
           error_system(err, "%s", strerror(errno));
}

bool mirror_file(const char *from, const char *to, const char *path, struct error *err)
{
    char *source = xasprintf("%s/%s", from, path), *target = xasprintf("%s/%s", to, path);
    struct stat status;
    bool ok = true;
    make_parents(target, strlen(to));
    if (lstat(source, &status) != 0) {
        unlink(target);
    } else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
        remove_tree(target);
        ok = S_ISREG(status.st_mode) ? copy_content(source, target, status.st_mode, err)
                                     : copy_link(source, target, err);
    }
    if (!ok)
        error_set(err, EXIT_SYSTEM, "cannot copy %s: %s", source, err->message);
    free(source);
    free(target);
    return ok;
}

void backdate_file(const char *from, const char *to, const char *path, time_t latest)
{
    char *source = xasprintf("%s/%s", from, path), *target = xasprintf("%s/%s", to, path);
    struct stat status;
    if (lstat(source, &status) == 0) {
        struct timespec time = status.st_mtim.tv_sec < latest ? status.st_mtim : (struct timespec){latest, 0};
        utimensat(AT_FDCWD, target, (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW);
    }
    free(source);
    free(target);
}

bool is_binary_file(const char *path)
{
    struct error unreadable;
    char start[8000];
    int fd = open_users_file(path, O_NONBLOCK | O_NOFOLLOW, &unreadable);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, start, sizeof start);
    close(fd);
    return length > 0 && memchr(start, 0, length);
}
