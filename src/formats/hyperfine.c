/* hyperfine.c: `hyperfine --export-json` and `--export-csv`. Version 1 lists each command's times; schema 2 has an
 * object for each run. */
#include <math.h>

#include "formats/csv_rows.h"
#include "formats/format.h"
#include "formats/text.h"

static bool recognises(struct json_object *document)
{
    struct json_object *results = member(document, "results");
    return is_array(results) &&
           (!element_count(results) || member(element(results, 0), "command") || member(element(results, 0), "times"));
}

/* The command shows its parameters, unless it was given a name or they are only used to prepare it. */
static struct benchmark *find_benchmark(struct import *import, struct json_object *result, struct error *err)
{
    const char *given = member_text(result, member_text(result, "name") ? "name" : "command");
    if (!given)
        return benchmark_named_by(import, result, "command", err);
    struct json_object *parameters = member(result, "parameters");
    struct buffer name = {0};
    bool shows_all = true;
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

/* Its memory is the peak of all its children so far, so only what passes that of the earlier commands is this one's. */
static bool read_version_1(struct import *import, struct benchmark *benchmark, struct json_object *result,
                           double earlier_memory, struct error *err)
{
    struct json_object *times = member(result, "times"), *codes = member(result, "exit_codes");
    struct quantity wall = quantity_in(metric_wall_time.name, "s"), memory = quantity_in(metric_max_rss.name, "B");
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

/* Its counters leave out the kernel, as perf's do with :u. */
static struct quantity quantity_of_member(const struct lh_entry *entry)
{
    const char *const names[][2] = {{"time_wall_clock", metric_wall_time.name},
                                    {"time_user", metric_user_time.name},
                                    {"time_system", metric_system_time.name},
                                    {"time_cpu", "cpu-time"},
                                    {"memory_peak_resident", metric_max_rss.name},
                                    {"cpu_cycles", "cycles:u"},
                                    {"instructions", "instructions:u"},
                                    {"cache_references", "cache-references:u"},
                                    {"cache_misses", "cache-misses:u"},
                                    {"branch_misses", "branch-misses:u"}};
    const char *unit = member_text(entry_value(entry), "unit");
    struct quantity quantity = quantity_in(entry_key(entry), unit && strcmp(unit, "count") != 0 ? unit : "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(entry_key(entry), names[i][0]) == 0)
            quantity.name = names[i][1];
    }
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
    bool ok = true;
    double memory = 0;
    for (size_t i = 0; ok && i < element_count(results); i++) {
        struct json_object *result = element(results, i);
        struct benchmark *benchmark = find_benchmark(import, result, err);
        ok = benchmark && (schema == 2 ? read_schema_2(import, benchmark, result, err)
                                       : read_version_1(import, benchmark, result, memory, err));
        memory = fmax(memory, largest_memory(result));
    }
    return ok;
}

static const char *const csv_titles[] = {"command", "mean", "stddev", NULL};

static bool recognises_line(const char *line, size_t number)
{
    (void)number;
    return csv_header_separator(line, csv_titles);
}

static bool read_row(void *import, struct json_object *row, struct error *err)
{
    static const char *const figures[] = {"mean", "stddev", "median", "user", "system", "min", "max"};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (!csv_make_number(row, figures[i], err))
            return false;
    }
    if (member_number(row, "stddev") == 0) /* stands for none, after a single run */
        json_object_object_del(row, "stddev");
    json_object_object_add(row, "parameters", members_after_prefix(row, "parameter_"));
    struct benchmark *benchmark = find_benchmark(import, row, err);
    return benchmark && read_version_1(import, benchmark, row, 0, err);
}

static bool read_csv(struct import *import, struct input *input, struct error *err)
{
    return csv_read_export(&(struct csv_export){csv_titles, read_row, .context = import}, input, err);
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
