#include <string.h>

#include "cli/database.h"
#include "experiment/import_origin.h"
#include "output/json.h"

struct imported_run {
    const char *file;
    char *format, *label;
    int64_t id;
    uint64_t values;
    bool is_new;
};

struct importing {
    struct import_settings settings;
    struct store *store;
    ARRAY(struct imported_run) runs;
};

static const char *shown_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool store_runs(struct importing *importing, struct import *import, struct sink *sink, const char *file,
                       struct error *err)
{
    char *settings = import_settings_describe(&importing->settings);
    import_set_uuids(import, settings);
    free(settings);
    for (size_t i = 0; i < sink_run_count(sink); i++)
        import_settings_apply(&importing->settings, sink_run(sink, i), sink_run_count(sink) == 1);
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
    struct import *import = import_begin(sink, &importing->settings.options);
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
    struct importing importing = {0};
    bool ok = import_settings_parse(&importing.settings, call, err);
    if (ok) {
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
    import_settings_free(&importing.settings);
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
