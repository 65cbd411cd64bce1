#include "experiment/revision_advice.h"

#include <unistd.h>

#include "base/database_guard.h"
#include "base/path.h"
#include "experiment/line.h"
#include "experiment/replays.h"
#include "git/git.h"
#include "measure/session/own_files.h"

/* A worktree has only what is tracked: programs must be built there, and inputs brought in. */
struct provisions {
    struct matched_commands *commands;
    char *root;
    struct name_set seen, copies;
    bool needs_build;
};

static bool commit_has(const char *folder, const char *commit, const char *path)
{
    struct error absent;
    char *object = xasprintf("%s:./%s", commit, path);
    char *found = git_output(folder, (const char *[]){"cat-file", "-e", "--end-of-options", object, NULL}, &absent);
    bool has = found;
    free(found);
    free(object);
    return has;
}

static bool is_new(struct provisions *provisions, enum role side, const char *hash, const char *path)
{
    char *key = xasprintf("%d %s %s", side, hash, path);
    size_t known = provisions->seen.names.count;
    bool is = name_set_add(&provisions->seen, key) == known;
    free(key);
    return is;
}

static bool provide_file(struct provisions *provisions, enum role side, const struct benchmark *process,
                         const struct fingerprinted_file *file)
{
    const struct matched_commands *commands = provisions->commands;
    const struct recipe *recipe = process->recipe;
    if (!is_new(provisions, side, file->hash, file->path))
        return true;
    bool is_input = same_text(file->path, recipe->input), is_as_it_was = is_unchanged(commands->folder, file);
    if (is_input && !recipe->in_suite) /* every revision reads the user's own */
        return is_as_it_was;
    bool is_in_tree = *file->path != '/' || is_below(provisions->root, file->path);
    if (*file->path == '/' && !(is_in_tree && file->role == FILE_LIBRARY)) /* and runs, which `ab` refuses */
        return is_as_it_was && !(is_in_tree && (access(file->path, X_OK) == 0 || has_extension_of_code(file->path)));
    if (commit_has(commands->folder, commands->runs[side]->git_commit, file->path) ||
        was_made_by_setup(&commands->receipts[side], process, file))
        return true;
    char *place = path_from(commands->folder, file->path);
    bool is_program = file->role != FILE_NAMED || (!is_as_it_was && access(place, X_OK) == 0);
    free(place);
    provisions->needs_build |= is_program;
    if (!is_program && !is_input)
        name_set_add(&provisions->copies, file->path);
    return is_program || (is_as_it_was && !strstr(file->path, "../"));
}

/* What each setup of a scan writes anew is in the first fingerprint only. */
static bool is_made_for_scan(const struct matched_commands *commands, enum role side, const char *path)
{
    const struct benchmark *first = commands->processes[side].items[0];
    bool is = false;
    for (size_t i = 0; !is && i < first->fingerprint.count; i++) {
        const struct fingerprinted_file *file = &first->fingerprint.items[i];
        char *place = path_from(commands->folder, file->path);
        is = was_made_by_setup(&commands->receipts[side], first, file) && is_same_file(place, path);
        free(place);
    }
    return is;
}

/* A script that git does not track comes from no build, and neither does what is outside the tree. */
static bool provide_outside_code(struct provisions *provisions, enum role side, size_t index)
{
    struct matched_commands *commands = provisions->commands;
    struct outside_code found = {0};
    find_outside_code(&commands->surroundings, commands->processes[side].items[index],
                      commands->processes[!side].items[index], &found);
    bool ok = true;
    for (size_t i = 0; ok && i < found.count; i++) {
        const struct code_file *file = found.items[i];
        ok = file->is_in_tree;
        if (!ok || !is_new(provisions, side, "", file->path) || is_made_for_scan(commands, side, file->path))
            continue;
        const char *path = file->path + strlen(provisions->root) + 1;
        if (commit_has(provisions->root, commands->runs[BASE]->git_commit, path) ||
            commit_has(provisions->root, commands->runs[CANDIDATE]->git_commit, path))
            continue;
        provisions->needs_build = true;
        ok = access(file->path, X_OK) == 0 || strstr(basename(path), ".so");
    }
    free(found.items);
    return ok;
}

static void add_build(struct buffer *line, const struct provisions *provisions, const char *build)
{
    struct buffer steps = {0};
    for (size_t i = 0; i < provisions->copies.names.count; i++) {
        char *place = path_from(provisions->commands->folder, provisions->copies.names.items[i]);
        buffer_printf(&steps, "%sinstall -Dp", i ? " && " : "");
        add_word(&steps, place);
        add_word(&steps, provisions->copies.names.items[i]);
        free(place);
    }
    bool asks = provisions->needs_build && !build;
    if (build || asks)
        buffer_printf(&steps, "%s%s", steps.length ? " && " : "", build ? build : "");
    add_option(line, "--build", steps.length ? steps.data : NULL);
    if (asks)
        buffer_printf(line, "%s" UNKNOWN_BUILD, steps.length ? "" : " --build ");
    buffer_free(&steps);
}

/* Edits that were never committed are to be had only from the work tree, if that has not moved on. */
static bool edits_are_at_hand(const struct matched_commands *commands)
{
    struct git_facts now = git_read_facts(commands->folder);
    bool are = now.dirty && same_text(now.commit, commands->runs[CANDIDATE]->git_commit);
    git_facts_free(&now);
    struct error unused;
    struct strings edited = {0};
    char *root = git_work_tree_root(commands->folder);
    are = are && git_entries(root, (const char *[]){"diff-index", "-z", "--name-only", "HEAD", NULL}, &edited, &unused);
    for (size_t i = 0; are && i < edited.count; i++) {
        char *place = path_from(root, edited.items[i]);
        are = is_database_file(place) || !(change_time(place) > commands->runs[CANDIDATE]->time);
        free(place);
    }
    free(root);
    strings_free(&edited);
    return are;
}

static bool add_commits(struct buffer *line, const struct matched_commands *commands)
{
    const struct run *a = commands->runs[BASE], *b = commands->runs[CANDIDATE];
    bool is_edited = b->git_dirty == GIT_DIRTY;
    if (!a->git_commit || !b->git_commit || a->git_dirty == GIT_DIRTY ||
        (is_edited ? !edits_are_at_hand(commands) : same_text(a->git_commit, b->git_commit)) ||
        !commit_has(commands->folder, a->git_commit, "") || !commit_has(commands->folder, b->git_commit, ""))
        return false;
    char *revisions = xasprintf("%.12s,%.12s", a->git_commit, is_edited ? "." : b->git_commit);
    add_option(line, "--revs", revisions);
    free(revisions);
    return true;
}

bool add_revisions(struct buffer *line, struct matched_commands *commands)
{
    const char *build = receipt_call(&commands->receipts[BASE]).build;
    const char *later_build = receipt_call(&commands->receipts[CANDIDATE]).build;
    struct provisions provisions = {commands, .root = git_work_tree_root(commands->folder)};
    bool ok =
        provisions.root && (!build || !later_build || same_text(build, later_build)) && add_commits(line, commands);
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; ok && i < commands->processes[side].count; i++) {
            const struct benchmark *process = commands->processes[side].items[i];
            for (size_t k = 0; ok && k < process->fingerprint.count; k++)
                ok = provide_file(&provisions, side, process, &process->fingerprint.items[k]);
            ok = ok && provide_outside_code(&provisions, side, i);
        }
    }
    if (ok)
        add_build(line, &provisions, build ? build : later_build);
    name_set_free(&provisions.seen);
    name_set_free(&provisions.copies);
    free(provisions.root);
    return ok;
}
