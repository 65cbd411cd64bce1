/* google_benchmark.c: Google Benchmark. A row is one repetition of a benchmark, or a statistic over them all. */
#include "formats/google_benchmark.h"

#include <math.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/google_console.h"
#include "formats/text.h"

enum { MEAN, MEDIAN, STDDEV, MIN, MAX, STATISTIC_COUNT };

/* The rows of one benchmark that are statistics. */
struct aggregates {
    struct json_object *rows[STATISTIC_COUNT];
    bool has_repetitions; /* which are then used instead */
    struct benchmark *benchmark;
};

struct google_rows {
    struct import *import;
    struct json_object *array;
    struct name_set keys;                /* of the benchmarks: output, family and name */
    ARRAY(struct aggregates) aggregates; /* numbered like the keys */
    size_t family;                       /* counts the benchmarks, where the rows have no family_index */
    size_t equal_rows_end;               /* in the array: of the rows with the same name and iterations */
    bool are_repetitions;                /* those rows */
};

static bool is_counter(const struct lh_entry *entry)
{
    static const char *const others[] = {
        "name",          "run_name",         "label",   "family_index", "per_family_instance_index",
        "repetitions",   "repetition_index", "threads", "iterations",   "complexity_n",
        "aggregate_name"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strcmp(entry_key(entry), others[i]) == 0)
            return false;
    }
    return is_numeric(entry_value(entry));
}

static bool find_quantity(struct json_object *row, const char *key, struct quantity *quantity, struct error *err)
{
    bool is_real = strcmp(key, "real_time") == 0;
    if (is_real || strcmp(key, "cpu_time") == 0) {
        const char *unit = member_text(row, "time_unit");
        *quantity = quantity_in(is_real ? metric_wall_time.name : "cpu-time", unit ? unit : "ns");
        return unit_is_time(&quantity->unit) || error_input(err, "'%.80s' is not a unit of time", unit);
    }
    if (strcmp(key, "bytes_per_second") == 0)
        *quantity = quantity_in(key, "B/s");
    else if (strcmp(key, "items_per_second") == 0)
        *quantity = quantity_in(key, "items/s");
    else if (!strcmp(key, "max_bytes_used") || !strcmp(key, "total_allocated_bytes"))
        *quantity = quantity_in(key, "B");
    else
        *quantity = quantity_of_counter(key);
    if (strcmp(key, "allocs_per_iter") == 0)
        quantity->unit.direction = DIRECTION_LOWER;
    return true;
}

/* "BM_copy/size:64/8/threads:2": an argument without a name goes by its position. */
static void set_name_parameters(struct benchmark *benchmark, const char *name)
{
    char *copy = xstrdup(name), *rest = copy;
    int position = 0;
    strsep(&rest, "/");
    for (char *part; (part = strsep(&rest, "/"));) {
        char *colon = strrchr(part, ':');
        if (colon && colon > part && (is_digit(colon[1]) || colon[1] == '-')) {
            *colon = '\0';
            benchmark_set_parameter(benchmark, part, colon + 1);
        } else if (is_all_digits(part + (*part == '-'))) {
            char key[24];
            snprintf(key, sizeof key, "arg%d", position++);
            benchmark_set_parameter(benchmark, key, part);
        }
    }
    free(copy);
}

/* Families may share a name. */
static struct aggregates *find_benchmark(struct google_rows *rows, struct json_object *row, const char *name,
                                         struct error *err)
{
    int64_t family = member(row, "family_index") ? member_count(row, "family_index") : (int64_t)rows->family;
    char *key = xasprintf("%zu %s %s", rows->import->output_count, whole_number(family).text, name);
    size_t number = name_set_add(&rows->keys, key);
    free(key);
    if (number == rows->aggregates.count) {
        struct benchmark *benchmark = import_distinct_benchmark(rows->import, name, err);
        if (!benchmark)
            return NULL;
        set_name_parameters(benchmark, name);
        *PUSH(rows->aggregates) = (struct aggregates){.benchmark = benchmark};
    }
    return &rows->aggregates.items[number];
}

static bool read_repetition(struct google_rows *rows, struct json_object *row, const char *name, struct error *err)
{
    struct aggregates *aggregates = find_benchmark(rows, row, name, err);
    if (!aggregates)
        return false;
    struct benchmark *benchmark = aggregates->benchmark;
    if (member_is_true(row, "error_occurred")) {
        const char *message = member_text(row, "error_message");
        import_failure(rows->import, benchmark, message ? message : "an error occurred");
        return true;
    }
    if (member_is_true(row, "skipped")) {
        run_add_caveat(import_run(rows->import), CAVEAT_NOT_COUNTED, benchmark, metric_wall_time.name,
                       "%s skipped itself, so it has no result", name);
        return true;
    }
    if (!is_numeric(member(row, "real_time")))
        return error_input(err, "the real_time of '%.200s' is missing or not a number", name);
    aggregates->has_repetitions = true;
    FOR_EACH_MEMBER (entry, row) {
        struct quantity quantity;
        if (is_counter(entry) && (!find_quantity(row, entry_key(entry), &quantity, err) ||
                                  !import_json_sample(rows->import, benchmark, &quantity, entry_value(entry), 0, err)))
            return false;
    }
    return true;
}

static void keep_aggregate(struct aggregates *aggregates, const char *statistic, struct json_object *row)
{
    static const char *const names[STATISTIC_COUNT] = {"mean", "median", "stddev", "min", "max"};
    for (size_t i = 0; i < STATISTIC_COUNT && !aggregates->has_repetitions; i++) {
        if (strcmp(statistic, names[i]) == 0) {
            json_object_put(aggregates->rows[i]);
            aggregates->rows[i] = json_object_get(row);
        }
    }
}

static bool read_aggregates(struct import *import, const struct aggregates *kept, struct error *err)
{
    struct json_object *centre = kept->rows[MEAN] ? kept->rows[MEAN] : kept->rows[MEDIAN];
    if (kept->has_repetitions || !centre)
        return true;
    struct benchmark *benchmark = kept->benchmark;
    /* Before there was a run_type, a statistic's iterations were not yet the number of repetitions. */
    int64_t count = member_count(centre, "repetitions");
    if (!count && member(centre, "run_type"))
        count = member_count(centre, "iterations");
    FOR_EACH_MEMBER (entry, centre) {
        const char *key = entry_key(entry);
        struct quantity quantity;
        struct statistics rest = {.n = count,
                                  .stddev = member_number(kept->rows[STDDEV], key),
                                  .min = member_number(kept->rows[MIN], key),
                                  .median = member_number(kept->rows[MEDIAN], key),
                                  .max = member_number(kept->rows[MAX], key)};
        if (is_counter(entry) && (!find_quantity(centre, key, &quantity, err) ||
                                  !import_json_summary(import, benchmark, &quantity, entry_value(entry), rest, err)))
            return false;
    }
    return true;
}

static const char *name_at(const struct google_rows *rows, size_t index)
{
    const char *name = member_text(element(rows->array, index), "name");
    return name ? name : "";
}

/* The console and old JSON do not mark statistics. They start with NAME_mean, and NAME_median or NAME_stddev follows
 * with the same iterations. Returns the length of NAME_, or 0. */
static size_t unmarked_aggregates_start(const struct google_rows *rows, size_t index)
{
    const char *name = name_at(rows, index), *next = name_at(rows, index + 1);
    if (!has_suffix(name, "_mean"))
        return 0;
    size_t length = strlen(name) - strlen("mean");
    if (strncmp(name, next, length) != 0)
        return 0;
    bool is_followed =
        strcmp(next + length, "median") == 0 && member_count(element(rows->array, index), "iterations") ==
                                                    member_count(element(rows->array, index + 1), "iterations");
    return is_followed || strcmp(next + length, "stddev") == 0 ? length : 0;
}

/* Moves *index past them. */
static bool keep_unmarked_aggregates(struct google_rows *rows, size_t *index, size_t prefix, struct error *err)
{
    size_t first = *index;
    char *name = xstrndup(name_at(rows, first), prefix - 1);
    struct aggregates *aggregates = find_benchmark(rows, element(rows->array, first), name, err);
    int64_t iterations = member_count(element(rows->array, first), "iterations");
    size_t end = first;
    for (; aggregates && strncmp(name_at(rows, end), name_at(rows, first), prefix) == 0; end++) {
        const char *statistic = name_at(rows, end) + prefix;
        struct json_object *row = element(rows->array, end);
        if (end > first && (strcmp(statistic, "mean") == 0 ||
                            (member_count(row, "iterations") != iterations && strcmp(statistic, "stddev") != 0)))
            break;
        keep_aggregate(aggregates, statistic, row);
    }
    free(name);
    rows->family++;
    *index = end;
    return aggregates != NULL;
}

/* Without their index, only the statistics that follow them tell repetitions from equal families. Rows without a value
 * get no statistics, and have nothing to average. */
static void find_family(struct google_rows *rows, size_t index)
{
    if (index < rows->equal_rows_end) {
        rows->family += !rows->are_repetitions;
        return;
    }
    char *name = xstrdup(name_at(rows, index)), *mean = xasprintf("%s_mean", name);
    int64_t iterations = member_count(element(rows->array, index), "iterations");
    bool has_value = member(element(rows->array, index), "real_time") &&
                     !member_is_true(element(rows->array, index), "error_occurred");
    bool is_counted = member_count(element(rows->array, index), "repetitions") > 1;
    size_t end = index + 1;
    while (same_text(name_at(rows, end), name) && end < element_count(rows->array) &&
           member_count(element(rows->array, end), "iterations") == iterations)
        end++;
    rows->family++;
    rows->equal_rows_end = end;
    rows->are_repetitions = is_counted || !has_value || same_text(name_at(rows, end), mean);
    free(name);
    free(mean);
}

static bool read_row(struct google_rows *rows, size_t *index, struct error *err)
{
    struct json_object *row = element(rows->array, *index);
    const char *name = member_text(row, "name"), *type = member_text(row, "run_type");
    const char *run_name = member_text(row, "run_name"), *statistic = member_text(row, "aggregate_name");
    size_t prefix = statistic ? 0 : unmarked_aggregates_start(rows, *index);
    if (prefix && (!type || strcmp(type, "aggregate") == 0))
        return keep_unmarked_aggregates(rows, index, prefix, err);
    ++*index;
    if (!name)
        return error_input(err, "benchmark number %zu has no \"name\"", *index);
    /* A fitted complexity is no measurement. */
    if (member(row, "big_o") || member(row, "rms"))
        return true;
    if (!statistic || !*statistic || member_is_true(row, "error_occurred")) {
        if (!member(row, "family_index"))
            find_family(rows, *index - 1);
        row = element(rows->array, *index - 1);
        return read_repetition(rows, row, member_text(row, "name"), err);
    }
    rows->family += same_text(statistic, "mean") && *index - 1 != rows->equal_rows_end;
    size_t suffix = has_suffix(name, statistic) && strlen(name) > strlen(statistic) ? strlen(statistic) + 1 : 0;
    char *base = run_name ? xstrdup(run_name) : xstrndup(name, strlen(name) - suffix);
    struct aggregates *aggregates = find_benchmark(rows, row, base, err);
    if (aggregates)
        keep_aggregate(aggregates, statistic, row);
    free(base);
    return aggregates != NULL;
}

static bool take_rows(void *context, struct json_object *array, struct error *err)
{
    struct google_rows *rows = context;
    rows->array = array;
    rows->equal_rows_end = 0;
    for (size_t i = 0; i < element_count(array);) {
        if (!read_row(rows, &i, err))
            return false;
    }
    return true;
}

/* Reads the statistics if all went well so far, and releases the rows. */
static bool finish_rows(struct google_rows *rows, bool ok, struct error *err)
{
    for (size_t i = 0; i < rows->aggregates.count; i++) {
        struct aggregates *aggregates = &rows->aggregates.items[i];
        ok = ok && read_aggregates(rows->import, aggregates, err);
        for (size_t statistic = 0; statistic < STATISTIC_COUNT; statistic++)
            json_object_put(aggregates->rows[statistic]);
    }
    name_set_free(&rows->keys);
    free(rows->aggregates.items);
    return ok;
}

bool google_read_rows(struct import *import, struct json_object *array, struct error *err)
{
    struct google_rows rows = {.import = import};
    return finish_rows(&rows, take_rows(&rows, array, err), err);
}

static bool recognises_document(struct json_object *document)
{
    struct json_object *rows = member(document, "benchmarks");
    return is_array(rows) && (member(document, "context") || member(element(rows, 0), "real_time"));
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    static const char *const facts[] = {"host_name",
                                        "hostname",
                                        "num_cpus",
                                        "cpu_count",
                                        "mhz_per_cpu",
                                        "cpu_mhz",
                                        "cpu_scaling_enabled",
                                        "cpu_scaling_enabled",
                                        "library_version",
                                        "library_version",
                                        "library_build_type",
                                        "library_build_type",
                                        NULL};
    struct json_object *context = member(document, "context");
    struct run *info = import_described_run(import);
    import_date(import, member_text(context, "date"));
    import_machine(import, NULL, member_count(context, "num_cpus"));
    import_json_facts(import, context, facts);
    if (info && !info->command)
        replace_text(&info->command, member_text(context, "executable"));
    google_begin_output(import, member_text(context, "executable"));
    return google_read_rows(import, member(document, "benchmarks"), err);
}

static bool read_console(struct import *import, struct input *input, struct error *err)
{
    struct google_rows rows = {.import = import};
    return finish_rows(&rows, google_console_read(import, input, take_rows, &rows, err), err);
}

const struct result_format format_google_benchmark = {
    .name = "google-benchmark",
    .title = "Google Benchmark",
    .has_local_names = true,
    .is_harness = true,
    .recognises_line = google_console_recognises,
    .read_lines = read_console,
    .recognises_document = recognises_document,
    .read_document = read_document,
    .telltale = "\"mhz_per_cpu\"",
};
