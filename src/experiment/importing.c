#include "experiment/importing.h"

#include <math.h>

#include "base/clock.h"
#include "git/branches.h"
#include "output/notice.h"

static bool is_hash(const char *text)
{
    return !text[strspn(text, "0123456789abcdefABCDEF")];
}

/* A revision that git knows here gets its full hash and its time, which orders the history. */
static bool look_up_commit(const char *revision, struct git_facts *git, struct error *err)
{
    git->commit = git_resolve_commit(NULL, revision, err);
    if (git->commit)
        git->commit_time = git_commit_time(NULL, git->commit);
    return git->commit;
}

/* A hash means the same everywhere, so it may come from another repository. A word such as HEAD does not. */
static bool take_commit(const char *revision, struct git_facts *git, struct error *err)
{
    if (look_up_commit(revision, git, err))
        return true;
    if (!is_hash(revision))
        return error_prefix(err, "--commit %s is not a hash, and cannot be looked up", revision);
    git->commit = xstrdup(revision);
    struct git_facts here = git_read_facts(NULL);
    if (here.failure)
        notice("commit %s is stored without its time: %s", revision, here.failure);
    git_facts_free(&here);
    return true;
}

bool find_origin(struct importing *importing, struct error *err)
{
    if (importing->commit && !take_commit(importing->commit, &importing->git, err))
        return false;
    if (!importing->commit && importing->here)
        importing->git = git_read_facts(NULL);
    if (importing->git.failure)
        notice("--here finds no commit: %s", importing->git.failure);
    if (importing->commit && !importing->branch && importing->git.commit_time > 0)
        importing->holding_branch = git_branch_holding(NULL, importing->git.commit);
    if (importing->branch)
        replace_text(&importing->git.branch, importing->branch);
    if (importing->here)
        importing->host = host_read();
    importing->machine_name =
        importing->here ? host_machine_name(&importing->host, importing->machine) : xstrdup(importing->machine);
    return true;
}

static void apply_origin(const struct importing *importing, struct run *run, bool is_only_run)
{
    struct git_facts from_file = {0};
    const struct git_facts *git = &importing->git;
    if (!git->commit && run->git_commit && run->git_commit_time == 0 && is_only_run) {
        struct error unknown;
        char *root = git_work_tree_root(NULL);
        if (root && look_up_commit(run->git_commit, &from_file, &unknown))
            run->git_commit_time = from_file.commit_time;
        free(root);
        git_facts_free(&from_file);
    }
    if (git->commit && (!run->git_commit || strcmp(run->git_commit, git->commit) != 0)) {
        replace_text(&run->git_commit, git->commit);
        replace_text(&run->git_branch, importing->holding_branch);
        run->git_commit_time = git->commit_time;
        run->git_dirty = importing->commit ? GIT_DIRT_UNKNOWN : git->dirty ? GIT_DIRTY : GIT_CLEAN;
    }
    if (!run->git_commit)
        git_record_failure(git, run);
    if (git->branch)
        replace_text(&run->git_branch, git->branch);
    if (importing->machine_name)
        replace_text(&run->machine, importing->machine_name);
    if (importing->here)
        host_record_facts(&importing->host, run);
    if (importing->label)
        replace_text(&run->label, importing->label);
    if (!isnan(importing->time))
        run->time = importing->time;
    run_set_tags(run, &importing->tags);
}

/* All that makes the same content another run. The caller frees it. */
static char *describe_settings(const struct importing *importing)
{
    const char *texts[] = {importing->label, importing->options.name, importing->git.commit, importing->git.branch,
                           importing->machine_name};
    struct buffer text = {0};
    const struct import_options *options = &importing->options;
    buffer_printf(&text, "%a %d %d %d", isnan(importing->time) ? 0 : importing->time,
                  options->direction == DIRECTION_NONE ? -1 : (int)options->direction,
                  options->decimal_mark ? options->decimal_mark == ',' : -1, (int)options->date_order - 1);
    for (size_t i = 0; i < COUNT_OF(texts) + importing->tags.count; i++) {
        const char *part = i < COUNT_OF(texts) ? texts[i] : importing->tags.items[i - COUNT_OF(texts)];
        buffer_printf(&text, " %zu:%s", part ? strlen(part) : 0, part ? part : "");
    }
    for (size_t i = 0; i < options->extractions.count; i++)
        buffer_printf(&text, "\n%s", options->extractions.items[i]);
    return buffer_take(&text);
}

static const char *shown_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* A size can come out just as it did two builds ago. Without a time, equal content is not thereby the same run. */
static void allow_repeats(struct importing *importing, struct sink *sink)
{
    double now = unix_seconds();
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        struct run *run = sink_run(sink, i);
        if (run->time < importing->started || run->time > now)
            continue;
        if (!importing->is_batch) {
            store_allow_repeat(sink);
            return;
        }
        while (name_set_find(&importing->undated, run->uuid.text) != NAME_ABSENT)
            run->uuid = uuid_successor(&run->uuid);
        name_set_add(&importing->undated, run->uuid.text);
    }
}

/* What is said of all the runs would fold a history into one point, or mix its machines. */
static bool check_history_stays(const struct importing *importing, const struct sink *sink, struct error *err)
{
    if (importing->commit || importing->here || !isnan(importing->time))
        return error_input(err, "a history has its own commits and times, so it takes no --commit, --time or --here");
    for (size_t i = 1; importing->machine && i < sink_run_count(sink); i++) {
        const char *first = sink_run(sink, 0)->machine, *other = sink_run(sink, i)->machine;
        if (first && other && !same_text(first, other))
            return error_input(err,
                               "--machine would mix the histories of '%.200s' and '%.200s'; import without it, and "
                               "then use `benchdb rename`",
                               first, other);
    }
    return true;
}

static bool finish_without_repeats(const struct import *import, struct sink *sink, const char *file, struct error *err)
{
    struct strings left_out = {0};
    store_leave_out_repeats(sink, import_repeats(import), &left_out);
    bool ok = sink_finish(sink, err) || (left_out.count && error_prefix(err, "%s", file));
    for (size_t i = 0; ok && i < left_out.count; i++)
        notice("%s: %s is left out: these samples are stored already, so it has not run since", file,
               left_out.items[i]);
    strings_free(&left_out);
    return ok;
}

static bool store_runs(struct importing *importing, struct import *import, struct sink *sink, const char *file,
                       struct error *err)
{
    if (import_is_history(import) && !check_history_stays(importing, sink, err))
        return false;
    char *settings = describe_settings(importing);
    import_set_uuids(import, settings);
    free(settings);
    for (size_t i = 0; i < sink_run_count(sink); i++)
        apply_origin(importing, sink_run(sink, i), sink_run_count(sink) == 1);
    allow_repeats(importing, sink);
    if (!finish_without_repeats(import, sink, file, err))
        return false;
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        struct run *run = sink_run(sink, i);
        *PUSH(importing->runs) =
            (struct imported_run){.file = file,
                                  .format = xstrdup(run->source),
                                  .label = xstrdup(run->label),
                                  .machine = xstrdup(run->machine),
                                  .commit = xstrdup(run->git_commit),
                                  .time = run->git_commit_time > 0 ? run->git_commit_time : run->time,
                                  .id = run->id,
                                  .values = run_value_count(run),
                                  .is_new = !run_was_duplicate(run)};
    }
    return true;
}

/* Each of the notes starts with its file. */
static bool read_files(struct import *import, char *const *paths, size_t count, struct strings *notes,
                       struct error *err)
{
    strings_free(notes);
    for (size_t i = 0; i < count; i++) {
        if (!import_path(import, strcmp(paths[i], "-") == 0 ? NULL : paths[i], err))
            return error_prefix(err, "%s", shown_path(paths[i]));
        while (notes->count < import_notes(import)->count) {
            char *note = xasprintf("%s: %s", shown_path(paths[i]), import_notes(import)->items[notes->count]);
            strings_add(notes, note);
            free(note);
        }
    }
    return true;
}

/* These files become one run. */
static bool import_files(struct importing *importing, struct store *store, char *const *paths, size_t count,
                         struct error *err)
{
    struct sink *sink = store_importing_sink(store);
    struct import *import = import_begin(sink, &importing->options);
    struct strings notes = {0};
    bool ok;
    while ((ok = read_files(import, paths, count, &notes, err)) && import_must_restart(import)) {
        sink_free(sink);
        import_restart(import, sink = store_importing_sink(store));
    }
    for (size_t i = 0; ok && i < notes.count; i++)
        notice("%s", notes.items[i]);
    ok = ok && store_runs(importing, import, sink, count == 1 ? shown_path(paths[0]) : "(all)", err);
    strings_free(&notes);
    import_free(import);
    sink_free(sink);
    return ok;
}

bool import_all(struct importing *importing, struct store *store, const struct strings *paths, struct error *err)
{
    importing->started = unix_seconds();
    importing->is_batch = !importing->one_run && paths->count > 1;
    if (!importing->is_batch)
        return import_files(importing, store, paths->items, paths->count, err);
    if (!store_begin(store, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = import_files(importing, store, &paths->items[i], 1, err);
    return store_end(store, ok, err);
}

void importing_free(struct importing *importing)
{
    for (size_t i = 0; i < importing->runs.count; i++) {
        free(importing->runs.items[i].format);
        free(importing->runs.items[i].label);
        free(importing->runs.items[i].machine);
        free(importing->runs.items[i].commit);
    }
    free(importing->runs.items);
    free(importing->machine_name);
    free(importing->holding_branch);
    git_facts_free(&importing->git);
    host_free(&importing->host);
    strings_free(&importing->tags);
    strings_free(&importing->options.extractions);
    name_set_free(&importing->undated);
}
