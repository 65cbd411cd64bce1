#include "measure/session/own_files.h"

#include <glob.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "measure/session/script.h"

struct trees {
    const struct workload *workload;
    const char *users; /* the top of the user's work tree */
    char *own;         /* the top of the revision's */
    struct timespec checked_out;
    bool runs_own_program, runs_own_code;
};

/* The rest of a path that is in the folder, or NULL. */
static const char *inside(const char *folder, const char *path)
{
    return path && is_below(folder, path) ? path + strlen(folder) : NULL;
}

/* The caller frees it. NULL if there is no such file. */
static char *real_place(const struct trees *trees, const char *path)
{
    char *place = path_from(trees->workload->side->folder, path), *real = realpath(place, NULL);
    free(place);
    return real;
}

static bool revision_has_its_own(const struct trees *trees, const char *place)
{
    const char *rest = inside(trees->own, place) ? NULL : inside(trees->users, place);
    char *counterpart = rest ? xasprintf("%s%s", trees->own, rest) : NULL;
    bool has = counterpart && access(counterpart, F_OK) == 0 && !is_same_file(counterpart, place);
    free(counterpart);
    return has;
}

bool has_extension_of_code(const char *path)
{
    static const char *const extensions[] = {".py",  ".sh",  ".js",  ".mjs", ".ts", ".rb",   ".pl", ".lua",
                                             ".php", ".jar", ".dll", ".so",  ".R",  ".wasm", ".jl", NULL};
    const char *extension = strrchr(path, '.');
    return extension && name_index(extensions, extension, -1) >= 0;
}

bool is_code_file(const struct fingerprinted_file *file, const char *place)
{
    return file->role != FILE_NAMED || access(place, X_OK) == 0 || has_extension_of_code(file->path);
}

/* As against data, which revisions do well to share. */
static bool is_code(const struct trees *trees, const struct fingerprinted_file *file, const char *place)
{
    const struct strings *argv = &trees->workload->argv;
    return is_code_file(file, place) ||
           (argv->count > 1 && same_text(argv->items[1], file->path) && *file->path == '/');
}

static bool is_newer_than_checkout(const struct trees *trees, const char *place)
{
    struct stat status;
    return stat(place, &status) == 0 &&
           (status.st_ctim.tv_sec != trees->checked_out.tv_sec ? status.st_ctim.tv_sec > trees->checked_out.tv_sec
                                                               : status.st_ctim.tv_nsec > trees->checked_out.tv_nsec);
}

static bool refuse_users(const char *place, struct error *err)
{
    return error_input(err,
                       "every revision would run %s, which is in your own work tree. Give a relative path, which leads "
                       "into each revision's worktree; --build can copy there what a revision lacks",
                       place);
}

/* An executable of the same name, up to three folders deep. */
static bool check_has_no_namesake(const struct trees *trees, const char *path, struct error *err)
{
    static const char *const depths[] = {"", "*/", "*/*/", "*/*/*/", ".venv/bin/"};
    bool ok = true;
    for (size_t depth = 0; ok && depth < COUNT_OF(depths); depth++) {
        char *pattern = xasprintf("%s/%s%s", trees->own, depths[depth], basename(path));
        glob_t found = {0};
        glob(pattern, GLOB_MARK, NULL, &found);
        for (size_t i = 0; ok && i < found.gl_pathc; i++) {
            const char *own = found.gl_pathv[i];
            if (own[strlen(own) - 1] != '/' && access(own, X_OK) == 0)
                ok = error_input(err,
                                 "every revision would run %s from PATH, and not its own %s. Give the path of the one "
                                 "that you mean",
                                 path, own + strlen(trees->own) + 1);
        }
        globfree(&found);
        free(pattern);
    }
    return ok;
}

static bool check_shared_file(const struct trees *trees, const struct fingerprinted_file *file, const char *place,
                              struct error *err)
{
    if (!is_code(trees, file, place) || (file->role == FILE_NAMED && trees->runs_own_code))
        return true;
    if (is_newer_than_checkout(trees, place))
        return error_input(err,
                           "every revision would run %s, which each build or setup overwrites. Build into the current "
                           "folder, which is the revision's own worktree",
                           place);
    if (revision_has_its_own(trees, place) || (inside(trees->users, place) && !trees->runs_own_code))
        return refuse_users(place, err);
    return true;
}

static const char *command_variable(const struct workload *workload, const struct script_command *command,
                                    const char *name)
{
    const char *value = find_assignment(&command->assignments, name);
    return value ? value : workload_variable(workload, name);
}

/* A folder, or several with colons. */
static bool check_folders(const struct trees *trees, const char *list, struct error *err)
{
    struct strings folders = {0};
    strings_split(&folders, list ? list : "", ':');
    bool ok = true;
    for (size_t i = 0; ok && i < folders.count; i++) {
        char *place = real_place(trees, folders.items[i]);
        ok = !place || !revision_has_its_own(trees, place) || refuse_users(place, err);
        free(place);
    }
    strings_free(&folders);
    return ok;
}

/* pip notes the folder that it installed from. A package at the top of the revision is found before an installed one,
 * but one in src/ is not. */
static bool check_installed_from(const struct trees *trees, const char *record, struct error *err)
{
    char *text = read_small_file("%s", record), *folder = text ? strstr(text, "\"file://") : NULL;
    char *sources = path_from(trees->own, "src");
    if (folder) {
        folder += strlen("\"file://");
        folder[strcspn(folder, "\"")] = '\0';
    }
    bool is_foreign = folder && !inside(trees->own, folder) &&
                      ((strstr(folder, "/benchdb-") && is_newer_than_checkout(trees, record)) ||
                       (same_text(trees->users, folder) && access(sources, F_OK) == 0));
    if (is_foreign)
        error_set(err, EXIT_BAD_INPUT,
                  "every revision would run the Python package that was installed from %s. Give each revision its own: "
                  "start the command with PYTHONPATH=src, or make a virtual environment in --build",
                  folder);
    free(sources);
    free(text);
    return !is_foreign;
}

static bool check_python_packages(const struct trees *trees, const struct script_command *command, struct error *err)
{
    const char *program = basename(command->words.items[0]), *extension = strrchr(program, '.');
    bool is_script = same_text(extension, ".py");
    if ((!is_script && strncmp(program, "python", 6) != 0 && !same_text(program, "pytest")) ||
        command_variable(trees->workload, command, "PYTHONPATH"))
        return true;
    char *path =
        is_script ? workload_find_program(trees->workload, "python3") : script_program(trees->workload, command);
    char *place = path_from(trees->workload->side->folder, path);
    char *pattern = xasprintf("%.*s..{,/local}/lib/python*/*-packages/*.dist-info/direct_url.json",
                              (int)(basename(place) - place), place);
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    bool ok = true;
    for (size_t i = 0; ok && i < found.gl_pathc; i++)
        ok = check_installed_from(trees, found.gl_pathv[i], err);
    globfree(&found);
    free(pattern);
    free(place);
    free(path);
    return ok;
}

/* What an interpreter or a build tool loads is not seen, but the folders where it looks are. */
static bool check_command(const struct trees *trees, const struct script_command *command, struct error *err)
{
    static const char *const searches[] = {"PYTHONPATH", "NODE_PATH", "PERL5LIB", "RUBYLIB", "CLASSPATH"};
    static const char *const before_a_folder[] = {"cd", "-C", "-cp", "-classpath", "--manifest-path", NULL};
    const char *program = command->words.items[0];
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(searches); i++)
        ok = check_folders(trees, command_variable(trees->workload, command, searches[i]), err);
    for (size_t i = 1; ok && i < command->words.count; i++) {
        int known = name_index(before_a_folder, command->words.items[i - 1], -1);
        if (known >= 0 && same_text(before_a_folder[known], command->words.items[i - 1]))
            ok = check_folders(trees, command->words.items[i], err);
    }
    char *path = script_program(trees->workload, command), *place = real_place(trees, path);
    if (ok && *path && !strchr(program, '/') && !inside(trees->own, place) && !is_builtin(program))
        ok = check_has_no_namesake(trees, path, err);
    free(place);
    free(path);
    return ok;
}

static struct trees trees_of(const struct workload *workload, const struct fingerprint *fingerprint)
{
    struct trees trees = {workload, workload_variable(workload, "BENCHDB_SOURCE"),
                          .own = git_work_tree_root(workload->side->folder)};
    if (!trees.own)
        return trees;
    char *marker = path_from(trees.own, ".git");
    struct stat status = {0};
    stat(marker, &status);
    trees.checked_out = status.st_mtim;
    free(marker);
    for (size_t i = 0; i < fingerprint->count; i++) {
        const struct fingerprinted_file *file = &fingerprint->items[i];
        char *place = real_place(&trees, file->path);
        if (inside(trees.own, place)) {
            trees.runs_own_program |= file->role != FILE_NAMED || access(place, X_OK) == 0;
            trees.runs_own_code |= is_code(&trees, file, place);
        }
        free(place);
    }
    return trees;
}

bool check_runs_own_files(const struct workload *workload, const struct fingerprint *fingerprint, struct error *err)
{
    if (!workload->side->folder || !workload->side->variable)
        return true;
    struct trees trees = trees_of(workload, fingerprint);
    if (!trees.own || !trees.users) {
        free(trees.own);
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < fingerprint->count; i++) {
        char *place = real_place(&trees, fingerprint->items[i].path);
        ok = !place || inside(trees.own, place) || check_shared_file(&trees, &fingerprint->items[i], place, err);
        free(place);
    }
    struct script script = workload_script(workload);
    for (size_t i = 0; ok && i < script.count; i++)
        ok = check_python_packages(&trees, &script.items[i], err) &&
             (trees.runs_own_program || check_command(&trees, &script.items[i], err));
    script_free(&script);
    free(trees.own);
    return ok;
}
