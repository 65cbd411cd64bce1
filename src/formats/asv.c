/* asv.c: airspeed velocity's results. A file is one commit in one environment on one machine. Beside the machines'
 * folders, benchmarks.json has the units and the names of the parameters. */
#include <math.h>
#include <unistd.h>

#include "formats/folder.h"
#include "formats/format.h"
#include "formats/text.h"

#define CATALOGUE_FILE "../benchmarks.json"
#define MACHINE_FILE "machine.json"

/* One benchmark of a file. Its values, samples and repeats have an element for each combination of its parameters. */
struct asv_result {
    const char *name;
    struct json_object *description; /* from the catalogue, or NULL */
    struct json_object *values, *parameters, *samples, *repeats, *version, *started_at;
};

static bool recognises(struct json_object *document)
{
    return member_text(document, "commit_hash") && is_object(member(document, "results"));
}

static struct json_object *column(struct json_object *document, struct json_object *row, const char *title)
{
    struct json_object *titles = member(document, "result_columns");
    for (size_t i = 0; i < element_count(titles); i++) {
        if (same_text(json_object_get_string(element(titles, i)), title))
            return element(row, i);
    }
    return NULL;
}

/* Version 2 has a row for each benchmark. Version 1 has an object, or only the value. */
static struct asv_result result_of(struct json_object *document, const struct lh_entry *entry)
{
    struct json_object *row = entry_value(entry);
    const char *name = entry_key(entry);
    if (member(document, "result_columns"))
        return (struct asv_result){name,
                                   .values = column(document, row, "result"),
                                   .parameters = column(document, row, "params"),
                                   .samples = column(document, row, "samples"),
                                   .repeats = column(document, row, "stats_repeat"),
                                   .version = column(document, row, "version"),
                                   .started_at = column(document, row, "started_at")};
    return (struct asv_result){name,
                               .values = is_object(row) ? member(row, "result") : row,
                               .parameters = member(row, "params"),
                               .samples = member(row, "samples"),
                               .version = member(member(document, "benchmark_version"), name),
                               .started_at = member(member(document, "started_at"), name)};
}

/* asv itself goes by the start of the function's name. */
static struct quantity quantity_of(const struct asv_result *result)
{
    const char *dot = strrchr(result->name, '.'), *function = dot ? dot + 1 : result->name;
    const char *type = member_text(result->description, "type"), *unit = member_text(result->description, "unit");
    type = type ? type : function;
    if (strncasecmp(type, "time", 4) == 0)
        return quantity_in(metric_wall_time.name, "s");
    if (strncasecmp(type, "peakmem", 7) == 0)
        return quantity_in(metric_max_rss.name, "B");
    if (strncasecmp(type, "mem", 3) == 0)
        return quantity_in("memory", "B");
    return quantity_named_by_unit(unit && strcmp(unit, "unit") != 0 ? unit : "");
}

/* The last parameter varies fastest. Values are Python's repr, so a text is in quotes. */
static struct json_object *combination(const struct asv_result *result, size_t index)
{
    struct json_object *chosen = allocated(json_object_new_object());
    for (size_t i = element_count(result->parameters); i--;) {
        struct json_object *choices = element(result->parameters, i);
        size_t count = element_count(choices) ? element_count(choices) : 1;
        const char *value = parameter_text(element(choices, index % count));
        const char *key = json_object_get_string(element(member(result->description, "param_names"), i));
        size_t length = strlen(value), quote = length > 2 && *value == '\'' && value[length - 1] == '\'';
        char numbered[32];
        snprintf(numbered, sizeof numbered, "param%zu", i + 1);
        json_object_object_add(chosen, key ? key : numbered,
                               allocated(json_object_new_string_len(value + quote, (int)(length - 2 * quote))));
        index /= count;
    }
    return chosen;
}

/* Results of another version measured other code, so they are another benchmark. The current one is named too,
 * since it will not be current when the folder is next imported. */
static struct benchmark *find_benchmark(struct import *import, const struct asv_result *result, size_t index,
                                        struct error *err)
{
    struct json_object *parameters = combination(result, index);
    const char *version = json_object_get_string(result->version);
    struct buffer name = {0};
    buffer_add_text(&name, result->name);
    spell_parameters(&name, parameters);
    if (version)
        buffer_printf(&name, " version=%.8s", version);
    struct benchmark *benchmark = import_distinct_benchmark(import, buffer_text(&name), err);
    if (benchmark)
        set_parameters(benchmark, parameters);
    buffer_free(&name);
    json_object_put(parameters);
    return benchmark;
}

/* The value is the median of the samples, null after a failure, and NaN for what the suite skipped. */
static bool read_value(struct import *import, const struct asv_result *result, size_t index, struct error *err)
{
    struct json_object *value = is_array(result->values) ? element(result->values, index) : result->values;
    if (is_numeric(value) && isnan(as_number(value)))
        return true;
    struct benchmark *benchmark = find_benchmark(import, result, index, err);
    if (!benchmark)
        return false;
    if (!value) {
        import_failure(import, benchmark, "asv recorded no result");
        return true;
    }
    struct quantity quantity = quantity_of(result);
    if (element_count(element(result->samples, index)))
        return import_json_samples(import, benchmark, &quantity, element(result->samples, index), 0, err);
    struct statistics rest = summary_of_mean(0);
    rest.n = as_count(element(result->repeats, index));
    rest.median = as_number(value);
    return import_json_summary(import, benchmark, &quantity, value, rest, err);
}

static size_t value_count(const struct asv_result *result)
{
    enum { MOST_FAILED_COMBINATIONS = 1024 };
    if (is_array(result->values))
        return element_count(result->values);
    size_t count = 1;
    for (size_t i = 0; !result->values && i < element_count(result->parameters); i++) {
        count *= element_count(element(result->parameters, i));
        count = count < MOST_FAILED_COMBINATIONS ? count : MOST_FAILED_COMBINATIONS;
    }
    return count;
}

/* Each environment has a history of its own, so it is part of the machine's name. */
static void read_origin(struct import *import, struct json_object *document)
{
    struct json_object *parameters = member(document, "params");
    const char *machine = member_text(parameters, "machine");
    const char *environment = member_text(document, member(document, "env_name") ? "env_name" : "python");
    char *name =
        xasprintf("%s%s%s", machine ? machine : "unknown", environment ? "/" : "", environment ? environment : "");
    import_machine_name(import, name);
    free(name);
    FOR_EACH_MEMBER (entry, parameters)
        import_fact(import, entry_key(entry), json_object_get_string(entry_value(entry)));
    import_commit(import, member_text(document, "commit_hash"), NULL, NULL);
    import_run(import)->git_commit_time = as_javascript_time(member(document, "date"));
}

static bool read_results(struct import *import, struct json_object *document, struct json_object *catalogue,
                         struct error *err)
{
    if (member_count(document, "version") > 2)
        return error_input(err, "its version is newer than 2, the last that this benchdb knows");
    if (!first_entry(member(document, "results")) || !import_history_run(import, "", json_object_get_string(document)))
        return true;
    read_origin(import, document);
    import->repeats = REPEATS_OF_COMMIT;
    FOR_EACH_MEMBER (entry, member(document, "results")) {
        struct asv_result result = result_of(document, entry);
        result.description = member(catalogue, result.name);
        import_time(import, as_javascript_time(result.started_at));
        for (size_t i = 0, count = value_count(&result); i < count; i++) {
            if (!read_value(import, &result, i, err))
                return false;
        }
    }
    if (!import->has_time)
        import_time(import, import_run(import)->git_commit_time);
    return true;
}

static bool is_beside(const char *file, const char *name)
{
    char *path = path_beside(file, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* *catalogue stays NULL if there is none. */
static bool read_catalogue(struct import *import, const char *result_path, struct json_object **catalogue,
                           struct error *err)
{
    if (!result_path || !is_beside(result_path, CATALOGUE_FILE))
        return true;
    char *path = path_beside(result_path, CATALOGUE_FILE);
    *catalogue = read_json_file(import, path, err);
    free(path);
    return *catalogue != NULL;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    struct json_object *catalogue = NULL;
    bool ok = read_catalogue(import, import->path, &catalogue, err) && read_results(import, document, catalogue, err);
    json_object_put(catalogue);
    return ok;
}

/* An interrupted asv leaves an empty or a cut-off file, which should not cost the whole history. */
static bool read_file(struct import *import, const char *path, struct json_object *catalogue, struct error *err)
{
    struct json_object *document = read_json_file(import, path, err);
    if (!document && err->status == EXIT_BAD_INPUT)
        import_note(import, "a file is left out: %s", err->message);
    bool ok = document ? !recognises(document) || read_results(import, document, catalogue, err) ||
                             error_prefix(err, "%s", path)
                       : err->status == EXIT_BAD_INPUT;
    json_object_put(document);
    return ok;
}

static bool read_files(struct import *import, const char *folder, const struct strings *paths, struct error *err)
{
    (void)folder;
    struct json_object *catalogue = NULL;
    char *catalogue_path = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!has_suffix(path, ".json") || has_suffix(path, "/" MACHINE_FILE) || !is_beside(path, MACHINE_FILE))
            continue;
        char *wanted = path_beside(path, CATALOGUE_FILE);
        if (!same_text(wanted, catalogue_path)) {
            json_object_put(catalogue);
            catalogue = NULL;
            ok = read_catalogue(import, path, &catalogue, err);
        }
        free(catalogue_path);
        catalogue_path = wanted;
        ok = ok && read_file(import, path, catalogue, err);
    }
    json_object_put(catalogue);
    free(catalogue_path);
    return ok;
}

const struct result_format format_asv = {
    .name = "asv",
    .title = "asv",
    .recognises_document = recognises,
    .read_document = read_document,
    .read_files = read_files,
};
