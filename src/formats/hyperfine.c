/* hyperfine.c: `hyperfine --export-json` and `--export-csv`. Version 1 lists each command's times; schema 2 has an
 * object for each run. */
#include <math.h>

#include "formats/csv_rows.h"
#include "formats/format.h"
#include "formats/text.h"

/* Version 2's metrics and ours. Its counters leave out the kernel, as perf's do with :u. */
static const struct metric_of_theirs {
    const char *theirs, *ours;
    bool is_counter;
} known_metrics[] = {
    {"time_wall_clock", "wall-time", false},    {"time_user", "user-time", false},
    {"time_system", "system-time", false},      {"time_cpu", "cpu-time", false},
    {"memory_peak_resident", "max-rss", false}, {"cpu_cycles", "cycles:u", true},
    {"instructions", "instructions:u", true},   {"cache_references", "cache-references:u", true},
    {"cache_misses", "cache-misses:u", true},   {"branch_misses", "branch-misses:u", true},
};

static bool recognises(struct json_object *document)
{
    struct json_object *results = member(document, "results");
    return is_array(results) &&
           (!element_count(results) || member(element(results, 0), "command") || member(element(results, 0), "times"));
}

static const char *given_name(struct json_object *result)
{
    return member_text(result, member_text(result, "name") ? "name" : "command");
}

/* Adds the names that come with several values of the parameters. */
static void find_shared_names(struct json_object *results, struct name_set *shared)
{
    struct name_set names = {0}, spelled_names = {0};
    struct buffer spelled = {0};
    bool has_parameters = member(element(results, element_count(results) - 1), "parameters");
    for (size_t i = 0; has_parameters && i < element_count(results); i++) {
        struct json_object *result = element(results, i), *parameters = member(result, "parameters");
        const char *given = given_name(result);
        if (!given || !is_object(parameters))
            continue;
        buffer_set_length(&spelled, 0);
        buffer_add_text(&spelled, given);
        spell_parameters(&spelled, parameters);
        if (name_set_find(&names, given) != NAME_ABSENT &&
            name_set_find(&spelled_names, buffer_text(&spelled)) == NAME_ABSENT)
            name_set_add(shared, given);
        name_set_add(&names, given);
        name_set_add(&spelled_names, buffer_text(&spelled));
    }
    name_set_free(&names);
    name_set_free(&spelled_names);
    buffer_free(&spelled);
}

/* The command shows its parameters, unless it was given a name or they are only used to prepare it. Then a value may
 * still be in it by chance, but the command is the same for the other values. */
static struct benchmark *find_benchmark(struct import *import, struct json_object *result,
                                        const struct name_set *shared_names, struct error *err)
{
    const char *given = given_name(result);
    if (!given)
        return benchmark_named_by(import, result, "command", err);
    struct json_object *parameters = member(result, "parameters");
    struct buffer name = {0};
    bool shows_all = name_set_find(shared_names, given) == NAME_ABSENT;
    buffer_add_text(&name, given);
    FOR_EACH_MEMBER (entry, parameters)
        shows_all &= strstr(given, parameter_text(entry_value(entry))) != NULL;
    if (!shows_all || name_set_find(&import->in_output.given, given) != NAME_ABSENT)
        spell_parameters(&name, parameters);
    /* The same command may have been prepared differently, such as with a cold and a warm cache. */
    struct benchmark *benchmark = import_distinct_benchmark(import, name.data, err);
    buffer_free(&name);
    if (benchmark)
        set_parameters(benchmark, parameters);
    return benchmark;
}

/* A null exit code means that a signal ended the command. Returns whether it succeeded. */
static bool add_execution(struct import *import, struct benchmark *benchmark, bool is_known, struct json_object *code,
                          uint32_t *number)
{
    int exit_code = json_object_get_int(code);
    bool has_succeeded = !is_known || (code && !exit_code);
    *number = import_execution(import, benchmark,
                               (struct execution){.state = has_succeeded ? EXECUTION_COMPLETE : EXECUTION_FAILED,
                                                  .has_exit_code = code != NULL,
                                                  .exit_code = exit_code});
    if (!has_succeeded) {
        char *reason = code ? xasprintf("exit code %d", exit_code) : xstrdup("a signal ended it");
        import_failure(import, benchmark, reason);
        free(reason);
    }
    return has_succeeded;
}

static double largest_memory(struct json_object *result)
{
    struct json_object *values = member(result, "memory_usage_byte");
    double largest = 0;
    for (size_t i = 0; i < element_count(values); i++)
        largest = fmax(largest, as_number(element(values, i)));
    return largest;
}

/* Its memory is the peak of all its children so far. What passes that of the earlier commands may still be of --prepare
 * or --setup, which the file does not mention, so it is only a bound. */
static bool read_version_1(struct import *import, struct benchmark *benchmark, struct json_object *result,
                           double earlier_memory, struct error *err)
{
    struct json_object *times = member(result, "times"), *codes = member(result, "exit_codes");
    struct quantity wall = quantity_in(metric_wall_time.name, "s"), memory = quantity_in("max-rss-bound", "B");
    bool all_succeeded = true;
    for (size_t i = 0; i < element_count(times) || i < element_count(codes); i++) {
        struct json_object *bytes = element(member(result, "memory_usage_byte"), i);
        uint32_t execution;
        if (!add_execution(import, benchmark, i < element_count(codes), element(codes, i), &execution))
            all_succeeded = false;
        else if ((element_count(times) &&
                  !import_json_sample(import, benchmark, &wall, element(times, i), execution, err)) ||
                 (as_number(bytes) > earlier_memory &&
                  !import_json_sample(import, benchmark, &memory, bytes, execution, err)))
            return false;
    }
    if (largest_memory(result) > 0 && largest_memory(result) <= earlier_memory)
        run_add_caveat(import_run(import), CAVEAT_NOT_COUNTED, benchmark, memory.name,
                       "hyperfine 1 reports the memory of an earlier, larger command for %s, so it has none; measure "
                       "it alone, or with `benchdb run`",
                       benchmark->name);
    if (!all_succeeded)
        return true; /* the means include the failures */
    if (!element_count(times) &&
        !import_json_summary(import, benchmark, &wall, member(result, "mean"), summary_from_members(result, "n"), err))
        return false;
    const char *const means[][2] = {{"user", metric_user_time.name}, {"system", metric_system_time.name}};
    for (size_t i = 0; i < COUNT_OF(means); i++) {
        struct quantity quantity = quantity_in(means[i][1], "s");
        struct statistics summary = summary_of_mean(member_number(result, means[i][0]));
        summary.n = (int64_t)element_count(times);
        if (!isnan(summary.mean) && !import_summary(import, benchmark, &quantity, summary, err))
            return false;
    }
    return true;
}

static const struct metric_of_theirs *find_metric(const char *theirs)
{
    for (size_t i = 0; i < COUNT_OF(known_metrics); i++) {
        if (same_text(theirs, known_metrics[i].theirs))
            return &known_metrics[i];
    }
    return NULL;
}

static const char *our_name(const char *theirs)
{
    return find_metric(theirs) ? find_metric(theirs)->ours : theirs;
}

static struct quantity quantity_of_member(const struct lh_entry *entry)
{
    const struct metric_of_theirs *known = find_metric(entry_key(entry));
    const char *unit = member_text(entry_value(entry), "unit");
    unit = unit && strcmp(unit, "count") != 0 ? unit : "";
    struct si_prefix multiple = si_prefix_parse(same_text(unit, "B") ? "G" : unit); /* a counter's B is a billion */
    bool is_multiple = known && known->is_counter && !unit[multiple.length];
    struct quantity quantity = quantity_in(our_name(entry_key(entry)), is_multiple ? "" : unit);
    if (is_multiple)
        quantity.unit.multiplier = si_prefix_apply(multiple, 1);
    quantity.unit.direction = DIRECTION_LOWER; /* all that hyperfine measures is a cost */
    return quantity;
}

static bool read_schema_2(struct import *import, struct benchmark *benchmark, struct json_object *result,
                          struct error *err)
{
    struct json_object *runs = member(result, "measurements");
    for (size_t i = 0; i < element_count(runs); i++) {
        struct json_object *run = element(runs, i), *code = NULL;
        bool has_code = is_object(run) && json_object_object_get_ex(run, "exit_code", &code);
        uint32_t execution;
        if (!add_execution(import, benchmark, has_code, code, &execution))
            continue;
        FOR_EACH_MEMBER (entry, run) {
            struct quantity quantity = quantity_of_member(entry);
            if (is_object(entry_value(entry)) &&
                !import_json_sample(import, benchmark, &quantity, member(entry_value(entry), "value"), execution, err))
                return false;
        }
    }
    FOR_EACH_MEMBER (entry, element_count(runs) ? NULL : member(result, "summary")) {
        struct quantity quantity = quantity_of_member(entry);
        struct json_object *figures = entry_value(entry);
        if (figures && !import_json_summary(import, benchmark, &quantity, member(figures, "mean"),
                                            summary_from_members(figures, "count"), err))
            return false;
    }
    return true;
}

/* `primary` is hyperfine's name of the metric that it compared, or NULL. */
static bool read_results(struct import *import, struct json_object *results, bool is_schema_2, const char *primary,
                         struct error *err)
{
    struct name_set shared_names = {0};
    find_shared_names(results, &shared_names);
    bool ok = true;
    double memory = 0;
    for (size_t i = 0; ok && i < element_count(results); i++) {
        struct json_object *result = element(results, i);
        struct benchmark *benchmark = find_benchmark(import, result, &shared_names, err);
        ok = benchmark && (is_schema_2 ? read_schema_2(import, benchmark, result, err)
                                       : read_version_1(import, benchmark, result, memory, err));
        memory = fmax(memory, largest_memory(result));
        /* In a measured run, a metric that the user named has the say. */
        if (ok && !(benchmark->parent && benchmark->parent->primary_metric) &&
            benchmark_find_series(benchmark, our_name(primary)))
            replace_text(&benchmark->primary_metric, our_name(primary));
    }
    name_set_free(&shared_names);
    return ok;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    static const char *const facts[] = {"os", "os", "architecture", "architecture", NULL};
    struct json_object *results = member(document, "results"), *metadata = member(document, "metadata");
    int64_t schema = member_count(document, "schema_version");
    if (schema > 2)
        return error_input(err, "its schema_version is newer than 2, the last that this benchdb knows");
    import_date(import, member_text(metadata, "start_time"));
    import_json_facts(import, member(metadata, "platform"), facts);
    struct run *info = import_described_run(import);
    if (info && element_count(results) == 1 && !info->command)
        replace_text(&info->command, member_text(element(results, 0), "command"));
    return read_results(import, results, schema == 2, member_text(document, "primary_metric"), err);
}

static const char *const version_1_titles[] = {"command", "mean", "stddev", "user", "system", NULL};
static const char *const figures[] = {"mean", "stddev", "median", "user", "system", "min", "max"};

struct csv_results {
    const char *titles[4]; /* of version 2, whose metrics are chosen */
    char unit_title[40], mean_title[40];
    char *primary; /* its first metric */
    struct json_object *rows;
};

/* The titles that this header is known by, or NULL. */
static const char *const *find_titles(const char *line, struct csv_results *csv)
{
    if (!csv_header_separator(line, (const char *[]){"command", NULL}))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(known_metrics); i++) {
        snprintf(csv->unit_title, sizeof csv->unit_title, "%s_unit", known_metrics[i].theirs);
        snprintf(csv->mean_title, sizeof csv->mean_title, "%s_mean", known_metrics[i].theirs);
        memcpy(csv->titles, (const char *[]){"command", csv->unit_title, csv->mean_title, NULL}, sizeof csv->titles);
        if (csv_header_separator(line, csv->titles))
            return csv->titles;
    }
    return csv_header_separator(line, version_1_titles) ? version_1_titles : NULL;
}

static bool recognises_line(const char *line, size_t number)
{
    (void)number;
    struct csv_results csv;
    return find_titles(line, &csv);
}

static bool make_figures(struct json_object *object, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (!csv_make_number(object, figures[i], err))
            return false;
    }
    return true;
}

static bool keep_row(struct csv_results *csv, struct json_object *row)
{
    json_object_object_add(row, "parameters", members_after_prefix(row, "parameter_"));
    json_object_array_add(csv->rows, json_object_get(row));
    return true;
}

static bool read_row_of_version_1(void *csv, struct json_object *row, struct error *err)
{
    if (!make_figures(row, err))
        return false;
    if (member_number(row, "stddev") == 0) /* stands for none, after a single run */
        json_object_object_del(row, "stddev");
    return keep_row(csv, row);
}

/* Each metric has the columns METRIC_unit, METRIC_mean and so on. The figures are empty if it was not available. */
static bool read_row_of_version_2(void *context, struct json_object *row, struct error *err)
{
    struct csv_results *csv = context;
    struct json_object *summary = allocated(json_object_new_object());
    bool ok = true;
    FOR_EACH_MEMBER (entry, row) {
        if (!ok || !has_suffix(entry_key(entry), "_mean") || after_prefix(entry_key(entry), "parameter_"))
            continue;
        char *metric = xstrndup(entry_key(entry), strlen(entry_key(entry)) - strlen("mean"));
        struct json_object *members = members_after_prefix(row, metric);
        metric[strlen(metric) - 1] = '\0';
        json_object_object_add(summary, metric, members);
        const struct metric_of_theirs *known = find_metric(metric);
        ok = make_figures(members, err) && (member(members, "unit") || !known || known->is_counter ||
                                            error_input(err, "this row's %s has no unit", metric));
        if (!csv->primary)
            csv->primary = xstrdup(metric);
        free(metric);
    }
    json_object_object_add(row, "summary", summary);
    return ok && keep_row(csv, row);
}

static bool read_csv(struct import *import, struct input *input, struct error *err)
{
    struct csv_results csv = {.rows = allocated(json_object_new_array())};
    struct csv_export export = {.context = &csv};
    while (!export.titles && input_next_line(input))
        export.titles = find_titles(input->line.data, &csv);
    bool is_version_2 = export.titles != version_1_titles;
    export.read = is_version_2 ? read_row_of_version_2 : read_row_of_version_1;
    input_seek(input, (struct input_place){0});
    bool ok = !export.titles || (csv_read_export(import, &export, input, err) &&
                                 read_results(import, csv.rows, is_version_2, csv.primary, err));
    json_object_put(csv.rows);
    free(csv.primary);
    return ok;
}

const struct result_format format_hyperfine = {
    .name = "hyperfine",
    .title = "hyperfine",
    .measures_processes = true,
    .is_harness = true,
    .recognises_line = recognises_line,
    .read_lines = read_csv,
    .recognises_document = recognises,
    .read_document = read_document,
    .telltale = "\"exit_codes\"",
};
