#include "experiment/outside_code.h"

#include <ctype.h>
#include <elf.h>
#include <fcntl.h>
#include <fts.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/files.h"
#include "base/path.h"
#include "git/git.h"
#include "measure/session/fingerprint.h"
#include "measure/session/own_files.h"

enum { ENTRIES_AT_A_GLANCE = 5000 };

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

/* A NUL follows the bytes. */
static bool bytes_mention(const char *bytes, size_t size, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = bytes; length && (at = memmem(at, size - (size_t)(at - bytes), name, length)); at++)
        if ((at == bytes || *name == '/' || !is_in_name(at[-1])) && !is_in_name(at[length]) && at[length] != '/')
            return true;
    return false;
}

bool mentions(const char *text, const char *name)
{
    return text && bytes_mention(text, strlen(text), name);
}

/* Appends the file unless it is data, or a binary that is not wanted. */
static void read_code(const char *folder, const struct fingerprinted_file *file, bool with_binaries,
                      struct buffer *text)
{
    struct error unreadable;
    char *place = path_from(folder, file->path), magic[SELFMAG] = {0};
    bool is_wanted = is_code_file(file, place) && !strchr(file->hash, '@');
    int fd = is_wanted ? open_users_file(place, O_NONBLOCK, &unreadable) : -1;
    if (fd >= 0 && pread(fd, magic, SELFMAG, 0) > 0 &&
        (memcmp(magic, ELFMAG, SELFMAG) != 0 || (with_binaries && (file->runs_more || file->role == FILE_NAMED))))
        read_whole_file(fd, text);
    buffer_add_char(text, '\n');
    if (fd >= 0)
        close(fd);
    free(place);
}

const char *script_that_mentions(const char *folder, const struct benchmark *process, const char *name)
{
    const char *script = NULL;
    for (size_t i = 0; !script && i < process->fingerprint.count; i++) {
        struct buffer text = {0};
        read_code(folder, &process->fingerprint.items[i], false, &text);
        if (bytes_mention(text.data, text.length, name))
            script = process->fingerprint.items[i].path;
        buffer_free(&text);
    }
    return script;
}

static bool is_loadable(const char *path)
{
    return has_extension_of_code(path) || strstr(basename(path), ".so.");
}

/* Of the system's many programs only the changed ones matter. */
static void note_file(struct surroundings *surroundings, const char *path, bool is_in_tree)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR || is_loadable(path)))
        return;
    bool has_changed = change_time_of(&status) > surroundings->since;
    if (has_changed || (is_in_tree && status.st_mode & S_IXUSR))
        *PUSH(surroundings->files) = (struct code_file){xstrdup(path), has_changed, is_in_tree};
}

static void search_tree(struct surroundings *surroundings)
{
    FTS *walk =
        fts_open((char *[]){surroundings->root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT | FTS_XDEV, NULL);
    size_t count = 0;
    for (FTSENT *entry;
         walk && !(surroundings->is_glance && count++ == ENTRIES_AT_A_GLANCE) && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && same_text(entry->fts_name, ".git"))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            note_file(surroundings, entry->fts_path, true);
    }
    if (walk)
        fts_close(walk);
}

static void search_path(struct surroundings *surroundings)
{
    struct strings folders = {0};
    const char *list = getenv("PATH");
    strings_split(&folders, list ? list : "", ':');
    for (size_t i = 0; i < folders.count; i++) {
        struct strings names = {0};
        if (*folders.items[i] == '/' && !is_below(surroundings->root, folders.items[i]))
            list_folder(&names, "%s", folders.items[i]);
        for (size_t k = 0; k < names.count; k++) {
            char *path = path_from(folders.items[i], names.items[k]);
            note_file(surroundings, path, false);
            free(path);
        }
        strings_free(&names);
    }
    strings_free(&folders);
}

static void look_around(struct surroundings *surroundings)
{
    if (surroundings->root)
        return;
    char *root = git_work_tree_root(surroundings->folder);
    surroundings->root = root ? root : xstrdup(surroundings->folder);
    search_tree(surroundings);
    search_path(surroundings);
}

void surroundings_free(struct surroundings *surroundings)
{
    for (size_t i = 0; i < surroundings->files.count; i++)
        free(surroundings->files.items[i].path);
    free(surroundings->files.items);
    free(surroundings->root);
}

static bool has_content(const struct fingerprint *files, const char *path, const char *hash)
{
    for (size_t i = 0; i < files->count; i++)
        if (same_text(files->items[i].path, path) && same_text(files->items[i].hash, hash))
            return true;
    return false;
}

static bool is_accounted_for(const char *folder, const struct benchmark *process, const struct benchmark *rival,
                             const char *path)
{
    char *hash = hash_file(path);
    bool is = false;
    for (size_t i = 0; !is && i < process->fingerprint.count; i++) {
        const struct fingerprinted_file *own = &process->fingerprint.items[i];
        char *place = path_from(folder, own->path);
        is = is_same_file(place, path) || same_text(own->hash, hash) ||
             has_content(&rival->fingerprint, own->path, hash);
        free(place);
    }
    free(hash);
    return is;
}

/* The command names its own program, and so not a namesake such as the debug build. Only a wrapper may start one. */
static bool is_own_name(const struct benchmark *process, const char *name)
{
    for (size_t i = 0; i < process->fingerprint.count; i++)
        if (process->fingerprint.items[i].role == FILE_EXECUTABLE &&
            same_text(basename(process->fingerprint.items[i].path), name))
            return true;
    return false;
}

static bool may_reach_outside(const struct benchmark *process)
{
    return !fingerprint_is_whole(&process->fingerprint) || process->recipe->setup || process->recipe->prepare;
}

/* An installed program is full of words, and knows none of the user's files. */
static struct buffer read_own_texts(const struct surroundings *surroundings, const struct benchmark *process,
                                    bool with_binaries)
{
    const struct recipe *recipe = process->recipe;
    struct buffer text = {0};
    buffer_printf(&text, "%s\n%s\n%s\n", recipe->command ? recipe->command : "", recipe->setup ? recipe->setup : "",
                  recipe->prepare ? recipe->prepare : "");
    for (size_t i = 0; i < process->fingerprint.count; i++) {
        const struct fingerprinted_file *file = &process->fingerprint.items[i];
        read_code(surroundings->folder, file,
                  with_binaries && (*file->path != '/' || is_below(surroundings->root, file->path)), &text);
    }
    return text;
}

void find_outside_code(struct surroundings *surroundings, const struct benchmark *process,
                       const struct benchmark *rival, struct outside_code *found)
{
    if (!may_reach_outside(process))
        return;
    look_around(surroundings);
    bool loads_more = !fingerprint_is_whole(&process->fingerprint);
    struct buffer scripts = read_own_texts(surroundings, process, false), with_binaries = {0};
    for (size_t i = 0; i < surroundings->files.count; i++) {
        const struct code_file *file = &surroundings->files.items[i];
        const char *name = basename(file->path);
        if (file->has_changed && !with_binaries.length) /* they are slow to search */
            with_binaries = read_own_texts(surroundings, process, true);
        /* A binary is full of words, and starts what is not on PATH by a path. */
        bool is_named =
            is_own_name(process, name)
                ? script_that_mentions(surroundings->folder, process, name) != NULL
                : bytes_mention(scripts.data, scripts.length, name) ||
                      (file->has_changed && bytes_mention(with_binaries.data, with_binaries.length,
                                                          file->is_in_tree ? strrchr(file->path, '/') : name));
        bool may_be_loaded = loads_more && file->has_changed && file->is_in_tree && is_loadable(file->path);
        if ((is_named || may_be_loaded) && !is_accounted_for(surroundings->folder, process, rival, file->path))
            *PUSH(*found) = file;
    }
    buffer_free(&scripts);
    buffer_free(&with_binaries);
}

bool check_outside_code(struct surroundings *surroundings, const struct benchmark *process,
                        const struct benchmark *rival, struct error *err)
{
    struct outside_code found = {0};
    find_outside_code(surroundings, process, rival, &found);
    bool ok = true;
    for (size_t i = 0; ok && i < found.count; i++)
        if (found.items[i]->has_changed)
            ok = error_input(err, "`%s` may run %s, which has changed since run %lld and was not kept",
                             process->recipe->command, found.items[i]->path, (long long)process->run->id);
    free(found.items);
    return ok;
}
