#include "output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/uuid.h"

static void release(struct output_file *file)
{
    free(file->path);
    free(file->temporary_path);
    *file = (struct output_file){0};
}

static FILE *open_temporary(struct output_file *file, const struct stat *existing)
{
    if (existing && eaccess(file->path, W_OK) != 0)
        return NULL;
    file->replaces = existing != NULL;
    file->temporary_path = xasprintf("%s.%.8s.part", file->path, uuid_random().text);
    FILE *stream = fopen(file->temporary_path, "wxe");
    if (stream && existing)
        fchmod(fileno(stream), existing->st_mode & ALLPERMS);
    return stream;
}

bool output_file_open(struct output_file *file, const char *path, struct error *err)
{
    *file = (struct output_file){.stream = stdout};
    /* Replacing the file behind stdout would lose what is in it, and what follows. */
    if (!path || strcmp(path, "-") == 0 || is_same_file(path, "/dev/stdout"))
        return true;
    if (is_database_file(path))
        return error_input(err, "%s would overwrite the database, or one of its side files", path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    /* A link stays a link, and a device or pipe is written in place. */
    bool in_place = exists && !S_ISREG(status.st_mode);
    file->path = exists && !in_place ? realpath(path, NULL) : NULL;
    if (!file->path)
        file->path = xstrdup(path);
    file->stream = in_place ? fopen(path, "we") : open_temporary(file, exists ? &status : NULL);
    if (file->stream)
        return true;
    error_set(err, EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    release(file);
    return false;
}

bool output_file_close(struct output_file *file, bool keep, struct error *err)
{
    if (!file->path)
        return keep;
    bool written = keep && fflush(file->stream) == 0 && !ferror(file->stream) &&
                   (!file->replaces || fsync(fileno(file->stream)) == 0);
    int cause = errno;
    if (fclose(file->stream) != 0 ||
        (written && file->temporary_path && rename(file->temporary_path, file->path) != 0)) {
        cause = errno;
        written = false;
    }
    if (keep && !written)
        error_set(err, EXIT_SYSTEM, "cannot write %s: %s", file->path, strerror(cause));
    if (!written && file->temporary_path)
        unlink(file->temporary_path);
    release(file);
    return written;
}
