#include "formats/import.h"

#include <string.h>

#include "cli/database.h"
#include "measure/git.h"
#include "measure/host.h"
#include "output/json.h"

struct settings {
    const char *format, *label, *name, *commit, *branch, *machine, *time;
    struct strings tags;
    bool one_run, here;
    int direction, decimal_mark, date_order; /* indexes of the choices; -1 if not given */
};

static const char *const decimal_marks[] = {"dot", "comma", NULL};
static const char *const date_orders[] = {"dmy", "mdy", NULL};

#define FIELD(name) offsetof(struct settings, name)

static const struct option_spec reading_specs[] = {
    {"from", 0, OPTION_TEXT, FIELD(format), "FORMAT", "Read this format, and do not go by the content", 0, 0, NULL},
    {"one-run", 0, OPTION_FLAG, FIELD(one_run), NULL, "Make all the files one run", 0, 0, NULL},
    {"direction", 0, OPTION_CHOICE, FIELD(direction), "WAY",
     "Which is better, lower or higher, where the file does not tell", 0, 0, direction_choices},
    {"decimal-mark", 0, OPTION_CHOICE, FIELD(decimal_mark), "MARK",
     "A table's, dot or comma, if 1.234 could be read two ways", 0, 0, decimal_marks},
    {"date-order", 0, OPTION_CHOICE, FIELD(date_order), "ORDER",
     "A table's, dmy or mdy, if 01/02/2024 could be read two ways", 0, 0, date_orders},
    {0},
};

static const struct option_spec run_specs[] = {
    {"label", 0, OPTION_TEXT, FIELD(label), "LABEL", "A name to refer to the run by", 0, 0, NULL},
    {"name", 0, OPTION_TEXT, FIELD(name), "NAME", "The name of the file's one benchmark", 0, 0, NULL},
    {"commit", 0, OPTION_TEXT, FIELD(commit), "COMMIT", "The commit that was measured", 0, 0, NULL},
    {"branch", 0, OPTION_TEXT, FIELD(branch), "BRANCH", "Its branch", 0, 0, NULL},
    {"machine", 0, OPTION_TEXT, FIELD(machine), "NAME", "The machine that it was measured on", 0, 0, NULL},
    {"time", 0, OPTION_TEXT, FIELD(time), "DATE", "When: a date such as 2024-05-17T09:30Z, or Unix seconds", 0, 0,
     NULL},
    {"tag", 0, OPTION_LIST, FIELD(tags), "KEY=VALUE", "A fact of your own; may be repeated", 0, 0, NULL},
    {"here", 0, OPTION_FLAG, FIELD(here), NULL, "It was measured on this machine, at the current commit", 0, 0, NULL},
    {0},
};

struct imported_run {
    const char *file;
    char *format, *label;
    int64_t id;
    uint64_t values;
    bool is_new;
};

struct importing {
    struct settings settings;
    struct import_options options;
    double time;
    struct git_facts git; /* from --commit, else from --here */
    char *machine;        /* from --machine, else from --here */
    struct host host;
    struct store *store;
    ARRAY(struct imported_run) runs;
};

/* A revision that git knows here gets its full hash and its time, which orders the history. Any other stays as typed.
 */
static void look_up_commit(const char *revision, struct git_facts *git)
{
    struct error ignored;
    char *root = git_work_tree_root(NULL);
    git->commit = root ? git_resolve_commit(NULL, revision, &ignored) : NULL;
    free(root);
    if (git->commit)
        git->commit_time = git_commit_time(NULL, git->commit);
    else
        git->commit = xstrdup(revision);
}

static bool check_settings(struct importing *importing, struct error *err)
{
    const struct settings *settings = &importing->settings;
    const char *const texts[][2] = {{"name", settings->name},
                                    {"commit", settings->commit},
                                    {"branch", settings->branch},
                                    {"machine", settings->machine}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i][1] && !*texts[i][1])
            return error_input(err, "--%s is empty", texts[i][0]);
    }
    importing->options = (struct import_options){
        .format = settings->format,
        .name = settings->name,
        .direction = settings->direction < 0 ? DIRECTION_NONE : (enum direction)settings->direction,
        .decimal_mark = (char)(settings->decimal_mark < 0 ? '\0' : ".,"[settings->decimal_mark]),
        .date_order = (enum date_order)(settings->date_order + 1),
    };
    if (settings->time && !parse_date(settings->time, importing->options.date_order, &importing->time, err))
        return error_prefix(err, "--time");
    return (!settings->format || import_check_format(settings->format, err)) &&
           (!settings->label || check_label(settings->label, err)) && check_tags(&settings->tags, err);
}

static void find_origin(struct importing *importing)
{
    const struct settings *settings = &importing->settings;
    if (settings->commit)
        look_up_commit(settings->commit, &importing->git);
    else if (settings->here)
        importing->git = git_read_facts(NULL);
    if (settings->branch)
        replace_text(&importing->git.branch, settings->branch);
    if (settings->here)
        importing->host = host_read();
    importing->machine =
        settings->here ? host_machine_name(&importing->host, settings->machine) : xstrdup(settings->machine);
}

static void apply_settings(const struct importing *importing, struct run *run, bool is_only_run)
{
    const struct settings *settings = &importing->settings;
    struct run_info *info = run_info(run);
    struct git_facts from_file = {0};
    const struct git_facts *git = &importing->git;
    if (!git->commit && info->git_commit && info->git_commit_time == 0 && is_only_run) {
        look_up_commit(info->git_commit, &from_file);
        info->git_commit_time = from_file.commit_time;
        git_facts_free(&from_file);
    }
    if (git->commit && (!info->git_commit || strcmp(info->git_commit, git->commit) != 0)) {
        replace_text(&info->git_commit, git->commit);
        replace_text(&info->git_branch, NULL);
        info->git_commit_time = git->commit_time;
        info->git_dirty = settings->commit ? GIT_DIRT_UNKNOWN : git->dirty ? GIT_DIRTY : GIT_CLEAN;
    }
    if (git->branch)
        replace_text(&info->git_branch, git->branch);
    if (importing->machine)
        replace_text(&info->machine, importing->machine);
    if (settings->here)
        host_record_facts(&importing->host, run);
    if (settings->label)
        replace_text(&info->label, settings->label);
    if (settings->time)
        info->time = importing->time;
    apply_tags(run, &settings->tags);
}

/* All that makes the same content another run. The caller frees it. */
static char *describe_settings(const struct importing *importing)
{
    const struct settings *settings = &importing->settings;
    const char *texts[] = {settings->label, settings->name, importing->git.commit, importing->git.branch,
                           importing->machine};
    struct buffer text = {0};
    buffer_printf(&text, "%a %d %d %d", importing->time, settings->direction, settings->decimal_mark,
                  settings->date_order);
    for (size_t i = 0; i < COUNT_OF(texts) + settings->tags.count; i++) {
        const char *part = i < COUNT_OF(texts) ? texts[i] : settings->tags.items[i - COUNT_OF(texts)];
        buffer_printf(&text, " %zu:%s", part ? strlen(part) : 0, part ? part : "");
    }
    return buffer_take(&text);
}

static const char *shown_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool store_runs(struct importing *importing, struct import *import, struct sink *sink, const char *file,
                       struct error *err)
{
    char *settings = describe_settings(importing);
    import_set_uuids(import, settings);
    free(settings);
    for (size_t i = 0; i < sink_run_count(sink); i++)
        apply_settings(importing, sink_run(sink, i), sink_run_count(sink) == 1);
    if (!sink_finish(sink, err))
        return false;
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        struct run *run = sink_run(sink, i);
        *PUSH(importing->runs) = (struct imported_run){file,
                                                       xstrdup(run_info(run)->source),
                                                       xstrdup(run_info(run)->label),
                                                       run_stored_id(run),
                                                       run_value_count(run),
                                                       !sink_was_duplicate(sink)};
    }
    return true;
}

/* These files become one run. */
static bool import_files(struct importing *importing, char *const *paths, size_t count, struct error *err)
{
    struct sink *sink = store_importing_sink(importing->store);
    struct import *import = import_begin(sink, &importing->options);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        size_t noted = import_notes(import)->count;
        ok = import_path(import, strcmp(paths[i], "-") == 0 ? NULL : paths[i], err) ||
             error_prefix(err, "%s", shown_path(paths[i]));
        for (; ok && noted < import_notes(import)->count; noted++)
            notice("%s: %s", shown_path(paths[i]), import_notes(import)->items[noted]);
    }
    ok = ok && store_runs(importing, import, sink, count == 1 ? shown_path(paths[0]) : "(all)", err);
    import_free(import);
    sink_free(sink);
    return ok;
}

static bool import_operands(struct importing *importing, const struct strings *paths, struct error *err)
{
    if (importing->settings.one_run || paths->count == 1)
        return import_files(importing, paths->items, paths->count, err);
    if (!store_begin(importing->store, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = import_files(importing, &paths->items[i], 1, err);
    return store_end(importing->store, ok, err);
}

static void print_runs(const struct importing *importing, enum format format)
{
    static const struct column columns[] = {
        {"run_id", "run", .right = true}, {.name = "label"}, {.name = "file"}, {.name = "format"},
        {"values", .right = true},        {.name = "status"}};
    if (format == FORMAT_JSON) {
        struct json json = {.out = stdout};
        json_begin_object(&json, NULL);
        json_begin_array(&json, "run_ids");
        for (size_t i = 0; i < importing->runs.count; i++)
            json_integer(&json, NULL, importing->runs.items[i].id);
        json_end_array(&json);
        json_end_object(&json);
        return;
    }
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < importing->runs.count; i++) {
        const struct imported_run *run = &importing->runs.items[i];
        table_add_row(table, (struct cell[]){cell_integer(run->id), cell_text(run->label), cell_text(run->file),
                                             cell_text(run->format), cell_integer((int64_t)run->values),
                                             cell_text(run->is_new ? "imported" : "already stored")});
    }
    table_close(table);
}

static bool run_import(struct invocation *call, struct error *err)
{
    struct importing importing = {.settings = {.direction = -1, .decimal_mark = -1, .date_order = -1}};
    const struct option_group groups[] = {
        {"Reading:", reading_specs, &importing.settings},
        {"About the run (these replace what the file says):", run_specs, &importing.settings}};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_settings(&importing, err);
    if (ok) {
        find_origin(&importing);
        importing.store = open_database(call, STORE_CREATE, err);
        ok = importing.store && import_operands(&importing, &call->operands, err);
    }
    if (ok)
        print_runs(&importing, call->format);
    for (size_t i = 0; i < importing.runs.count; i++) {
        free(importing.runs.items[i].format);
        free(importing.runs.items[i].label);
    }
    free(importing.runs.items);
    free(importing.machine);
    git_facts_free(&importing.git);
    host_free(&importing.host);
    strings_free(&importing.settings.tags);
    store_close(importing.store);
    return ok;
}

const struct command command_import = {
    .name = "import",
    .usage = "FILE...",
    .summary = "Store the results of perf stat, a benchmark harness or a table",
    .details =
        "Each file is one run, and - is standard input. If a file is bad, nothing is stored. The same content with\n"
        "the same options is stored only once.\n\n"
        "Formats: perf (CSV, JSON or text), hyperfine, google-benchmark, go, libtest, criterion (its folder,\n"
        "messages or console), pytest-benchmark, pyperf, jmh, github-action-benchmark, bencher, and table: CSV with "
        "the columns\n"
        "benchmark and value, and optionally metric, unit, run, time, commit and machine.\n\n"
        "Example:\n"
        "  go test -bench . -count 10 | benchdb import --here --label new -\n"
        "  benchdb import --machine lab-3 --commit 4f2a9c1 perf.csv",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_import,
};
