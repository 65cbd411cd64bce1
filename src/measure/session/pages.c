#include "measure/session/pages.h"

#include <fcntl.h>
#include <link.h>
#include <linux/magic.h>
#include <linux/mempolicy.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/database_guard.h"

/* Over so many pages of data the luck evens out, so it is enough that such files enter the cache in the same way. */
#define LARGE_DATA ((off_t)16 << 20)
/* A larger file may not fit in the cache at all. */
#define HUGE_FILE ((off_t)1 << 30)

/* How much of a program or library gets loaded, which leaves out its debugging information; 0 for any other file. */
static off_t loaded_length(int fd)
{
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    off_t length = 0;
    if (pread(fd, &header, sizeof header, 0) != sizeof header || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_phentsize != sizeof segment)
        return 0;
    for (size_t i = 0; i < header.e_phnum; i++) {
        if (pread(fd, &segment, sizeof segment, (off_t)(header.e_phoff + i * sizeof segment)) == sizeof segment &&
            segment.p_type == PT_LOAD)
            length = MAX(length, (off_t)(segment.p_offset + segment.p_filesz));
    }
    return length;
}

static long blocks_read_so_far(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_inblock;
}

/* This policy names no node, so the kernel takes every page for misplaced and copies it to a new one. */
static bool move_pages_of(const struct cached_file *file)
{
    size_t length = (size_t)file->length;
    void *pages = mmap(NULL, length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file->fd, 0);
    if (pages == MAP_FAILED)
        return false;
    bool moved = syscall(SYS_mbind, pages, length, MPOL_DEFAULT, NULL, 0, MPOL_MF_MOVE) == 0;
    munmap(pages, length);
    return moved;
}

/* False if the file is known to have kept its pages. */
static bool read_back(const struct cached_file *file)
{
    static char unused[1 << 16];
    long before = blocks_read_so_far();
    for (off_t at = 0; at < file->length && pread(file->fd, unused, sizeof unused, at) > 0;)
        at += (off_t)sizeof unused;
    struct statfs system;
    return blocks_read_so_far() > before || move_pages_of(file) || fstatfs(file->fd, &system) != 0 ||
           system.f_type != TMPFS_MAGIC;
}

static void drop(const struct cached_file *file)
{
    posix_fadvise(file->fd, 0, 0, POSIX_FADV_DONTNEED);
}

static bool is_same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void cached_files_add(struct cached_files *files, const char *path)
{
    struct cached_file file = {0};
    struct error unreadable;
    bool is_regular = stat(path, &file.status) == 0 && S_ISREG(file.status.st_mode);
    file.fd = is_regular ? open_users_file(path, O_NONBLOCK, &unreadable) : -1;
    if (file.fd < 0)
        return;
    bool known = false;
    for (size_t i = 0; i < files->list.count; i++)
        known = known || is_same_inode(&files->list.items[i].status, &file.status);
    off_t loaded = loaded_length(file.fd);
    file.length = loaded > 0 ? MIN(loaded, file.status.st_size) : file.status.st_size;
    if (!known && file.length > 0 && file.length <= HUGE_FILE) {
        fdatasync(file.fd); /* what the linker or cp has just written cannot be dropped before it is stored */
        if (loaded <= 0 && file.length > LARGE_DATA) {
            drop(&file);
            read_back(&file);
            file.length = 0;
        }
        file.path = xstrdup(path);
        *PUSH(files->list) = file;
    }
    close(file.fd);
}

/* Not from --seed: a repeated seed must not repeat a side's luck. */
static void shuffle(struct cached_files *files)
{
    for (size_t i = 1; i < files->list.count; i++) {
        struct cached_file *place = &files->list.items[arc4random_uniform((uint32_t)i + 1)], moved = *place;
        *place = files->list.items[i];
        files->list.items[i] = moved;
    }
}

/* Being the file that was added, it is not the database. */
static int open_if_unchanged(const struct cached_file *file)
{
    struct stat now;
    bool is_unchanged = stat(file->path, &now) == 0 && is_same_inode(&now, &file->status) &&
                        now.st_mtim.tv_sec == file->status.st_mtim.tv_sec &&
                        now.st_mtim.tv_nsec == file->status.st_mtim.tv_nsec;
    return file->length && is_unchanged ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
}

/* All are dropped before any is read, since a file that is read at once gets its own pages back. */
const char *cached_files_redraw(struct cached_files *files)
{
    const char *stuck = NULL;
    for (int reading = 0; reading <= 1; reading++) {
        shuffle(files);
        for (struct cached_file *file = files->list.items; file < files->list.items + files->list.count; file++) {
            file->fd = open_if_unchanged(file);
            if (file->fd < 0)
                continue;
            if (!reading)
                drop(file);
            else if (!read_back(file))
                stuck = file->path;
            close(file->fd);
        }
    }
    return stuck;
}

void cached_files_free(struct cached_files *files)
{
    for (size_t i = 0; i < files->list.count; i++)
        free(files->list.items[i].path);
    free(files->list.items);
    *files = (struct cached_files){0};
}
