#include "experiment/stand_in.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/path.h"
#include "experiment/outside_code.h"

#define WORD_ENDS " \t\n;|&()<>"

static bool link_contents(const char *folder, const char *copy)
{
    DIR *listing = opendir(*folder ? folder : "/");
    bool ok = true;
    for (struct dirent *entry; ok && listing && (entry = readdir(listing));) {
        char *target = path_from(folder, entry->d_name), *name = path_from(copy, entry->d_name);
        ok = symlink(target, name) == 0 || errno == EEXIST;
        free(target);
        free(name);
    }
    if (listing)
        closedir(listing);
    return ok;
}

/* From the top down, so that no link is ever followed into the user's own folders. */
static bool make_room(char *path, size_t root_length)
{
    bool ok = true;
    for (char *slash = path + root_length; ok && slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        *slash = '\0';
        if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
            unlink(path);
            ok = mkdir(path, 0700) == 0 && link_contents(path + root_length, path);
        }
        *slash = '/';
    }
    return ok && (unlink(path) == 0 || errno == ENOENT);
}

/* A hard link also outlives the cache's entry. */
char *make_stand_in(const char *root, const char *kept, struct whereabouts was, struct error *err)
{
    char *real = xasprintf("%s%s", root, was.real), *named = xasprintf("%s%s", root, was.named);
    bool ok = is_same_file(real, kept) || (make_room(real, strlen(root)) && link(kept, real) == 0);
    ok = ok && (same_text(real, named) || is_same_file(named, kept) ||
                (make_room(named, strlen(root)) && symlink(real, named) == 0));
    if (!ok || access(named, X_OK) != 0) {
        error_set(err, EXIT_SYSTEM, "cannot set up the kept %s in %s: %s; XDG_CACHE_HOME names another folder",
                  was.named, root, strerror(errno));
        replace_text(&named, NULL);
    }
    free(real);
    return named;
}

static void replace_word(char **script, const char *word, const char *stand_in)
{
    struct buffer changed = {0};
    for (const char *rest = *script; *rest;) {
        size_t length = strcspn(rest, WORD_ENDS);
        if (length == strlen(word) && strncmp(rest, word, length) == 0)
            escape_shell(&changed, stand_in);
        else
            buffer_add(&changed, rest, length);
        rest += length;
        if (*rest)
            buffer_add_char(&changed, *rest++);
    }
    free(*script);
    *script = buffer_take(&changed);
}

void use_stand_in(struct recipe *recipe, const struct fingerprint *files, size_t file, const char *stand_in)
{
    const char *path = files->items[file].path;
    if (recipe->shell)
        replace_word((char **)&recipe->command, path, stand_in);
    else if (file == 0)
        replace_text(&recipe->words.items[0], stand_in);
    for (size_t i = 2; file && i < recipe->words.count; i++)
        if (same_text(recipe->words.items[i - 1], "-c"))
            replace_word(&recipe->words.items[i], path, stand_in);
}

bool can_stand_in(const struct benchmark *process, size_t file)
{
    struct recipe recipe = recipe_masked(process->recipe);
    use_stand_in(&recipe, &process->fingerprint, file, "/");
    const char *name = basename(process->fingerprint.items[file].path);
    bool remains = recipe.shell && mentions(recipe.command, name);
    /* A plain program's bare argument is only a word: `./sort --method sort`. */
    bool any_word_counts = !fingerprint_is_whole(&process->fingerprint);
    for (size_t i = 0; i < recipe.words.count; i++)
        remains |= (any_word_counts || strchr(recipe.words.items[i], '/')) && mentions(recipe.words.items[i], name);
    for (size_t i = 0; i < recipe.environment.count; i++)
        remains |= mentions(recipe.environment.items[i], name);
    recipe_free(&recipe);
    return !remains;
}
