/* jmh.c: JMH's `-rf json`. A fork is an execution, and each of its iterations a sample. */
#include <math.h>

#include "formats/document.h"
#include "formats/format.h"
#include "formats/jmh_table.h"
#include "formats/text.h"

#define PROFILER_MARK "\u00b7"

static bool recognises(struct json_object *document)
{
    return member(element(document, 0), "primaryMetric") != NULL;
}

static const char *mode_of(struct json_object *result)
{
    const char *mode = member_text(result, "mode");
    return mode ? mode : "";
}

static struct benchmark *find_benchmark(struct import *import, struct json_object *result, bool has_several_modes,
                                        struct error *err)
{
    if (!member_text(result, "benchmark"))
        return benchmark_named_by(import, result, "benchmark", err);
    struct buffer name = {0};
    bool has_threads = member_count(result, "threads") > 1;
    const char *threads = json_object_get_string(member(result, "threads"));
    buffer_add_text(&name, member_text(result, "benchmark"));
    spell_parameters(&name, member(result, "params"));
    if (has_threads)
        buffer_printf(&name, " threads=%s", threads);
    if (has_several_modes)
        buffer_printf(&name, " mode=%s", mode_of(result));
    struct benchmark *benchmark = import_distinct_benchmark(import, name.data, err);
    buffer_free(&name);
    if (benchmark && has_threads)
        benchmark_set_parameter(benchmark, "threads", threads);
    if (benchmark && has_several_modes)
        benchmark_set_parameter(benchmark, "mode", mode_of(result));
    if (benchmark)
        set_parameters(benchmark, member(result, "params"));
    return benchmark;
}

/* The sampling mode has a histogram of single calls in place of the iterations' scores. */
static struct statistics summary_of_score(struct json_object *score)
{
    struct json_object *percentiles = member(score, "scorePercentiles"), *forks = member(score, "rawDataHistogram");
    double mean = member_number(score, "score"), count = 0, squares = 0;
    for (size_t fork = 0; fork < element_count(forks); fork++) {
        for (size_t iteration = 0; iteration < element_count(element(forks, fork)); iteration++) {
            struct json_object *bins = element(element(forks, fork), iteration);
            for (size_t i = 0; i < element_count(bins); i++) {
                double calls = as_number(element(element(bins, i), 1));
                count += calls;
                squares += calls * pow(as_number(element(element(bins, i), 0)) - mean, 2);
            }
        }
    }
    return (struct statistics){.n = count > 0 && count < 1e15 ? (int64_t)count : member_count(score, "samples"),
                               .stddev = count > 1 ? sqrt(squares / (count - 1)) : NAN,
                               .min = member_number(percentiles, "0.0"),
                               .median = member_number(percentiles, "50.0"),
                               .max = member_number(percentiles, "100.0")};
}

struct forks {
    uint32_t *items;
    size_t count, capacity;
};

static bool read_score(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                       struct json_object *score, const struct forks *forks, struct error *err)
{
    struct json_object *raw = member(score, "rawData");
    size_t values = 0;
    for (size_t i = 0; i < element_count(raw); i++) {
        values += element_count(element(raw, i));
        if (!import_json_samples(import, benchmark, quantity, element(raw, i), i < forks->count ? forks->items[i] : 0,
                                 err))
            return false;
    }
    return values ||
           import_json_summary(import, benchmark, quantity, member(score, "score"), summary_of_score(score), err);
}

/* "Name·p0.99", or just "p0.99". Its score is that of all the calls, and no mean of the iterations'. */
static bool is_percentile(const char *name)
{
    const char *mark = strstr(name, PROFILER_MARK "p");
    name = mark ? mark + strlen(PROFILER_MARK) : name;
    return after_prefix(name, "p0.") || strcmp(name, "p1.00") == 0;
}

static struct quantity secondary_quantity(const struct lh_entry *entry)
{
    const char *name = after_prefix(entry_key(entry), PROFILER_MARK),
               *unit = member_text(entry_value(entry), "scoreUnit");
    name = name ? name : entry_key(entry);
    unit = unit ? unit : "";
    bool is_count = *unit == '#' || strcmp(unit, "counts") == 0;
    bool is_allocation_rate = strcmp(unit, "MB/sec") == 0 && after_prefix(name, "gc.");
    struct quantity quantity = quantity_in(name, is_count ? "" : is_allocation_rate ? "MiB/s" : unit);
    if (is_allocation_rate) /* it rises with waste and with speed alike */
        quantity.unit.direction = DIRECTION_NONE;
    else if (strcmp(unit, "#/op") == 0 || strcmp(name, "gc.count") == 0)
        quantity.unit.direction = DIRECTION_LOWER;
    return quantity;
}

static bool read_result(struct import *import, struct json_object *result, bool has_several_modes, struct error *err)
{
    struct benchmark *benchmark = find_benchmark(import, result, has_several_modes, err);
    if (!benchmark)
        return false;
    struct json_object *primary = member(result, "primaryMetric");
    if (!member_text(primary, "scoreUnit"))
        return error_input(err, "'%.200s' has no \"scoreUnit\"", benchmark->name);
    struct forks forks = {0};
    for (size_t i = 0; i < element_count(member(primary, "rawData")); i++)
        *PUSH(forks) = import_execution(import, benchmark, (struct execution){.state = EXECUTION_COMPLETE});
    struct quantity quantity = quantity_named_by_unit(member_text(primary, "scoreUnit"));
    bool ok = read_score(import, benchmark, &quantity, primary, &forks, err);
    FOR_EACH_MEMBER (entry, member(result, "secondaryMetrics")) {
        quantity = secondary_quantity(entry);
        struct json_object *score = entry_value(entry);
        if (is_percentile(entry_key(entry)))
            ok = ok &&
                 import_json_summary(import, benchmark, &quantity, member(score, "score"), summary_of_mean(0), err);
        else
            ok = ok && read_score(import, benchmark, &quantity, score, &forks, err);
    }
    free(forks.items);
    return ok;
}

static bool read_document(struct import *import, struct json_object *results, struct error *err)
{
    static const char *const facts[] = {"jdkVersion", "jdk_version", "vmName", "vm_name",
                                        "vmVersion",  "vm_version",  NULL};
    struct name_set names = {0}, mode_names = {0};
    ARRAY(const char *) modes = {0}; /* each method's only one, or NULL */
    ARRAY(size_t) methods = {0};
    import_begin_output(import, NULL, NULL);
    import_json_facts(import, element(results, 0), facts);
    for (size_t i = 0; i < element_count(results); i++) {
        const char *name = member_text(element(results, i), "benchmark"), *mode = mode_of(element(results, i));
        size_t method = name_set_add(&names, name ? name : "");
        *PUSH(methods) = method;
        if (method >= modes.count)
            *PUSH(modes) = name_set_keep(&mode_names, mode);
        else if (modes.items[method] && strcmp(modes.items[method], mode) != 0)
            modes.items[method] = NULL;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < methods.count; i++)
        ok = read_result(import, element(results, i), !modes.items[methods.items[i]], err);
    name_set_free(&names);
    name_set_free(&mode_names);
    free(modes.items);
    free(methods.items);
    return ok;
}

static bool read_table(struct import *import, struct input *input, struct error *err)
{
    return jmh_table_read(import, input, read_document, err);
}

const struct result_format format_jmh = {
    .name = "jmh",
    .title = "JMH",
    .is_harness = true,
    .recognises_line = jmh_table_recognises,
    .read_lines = read_table,
    .recognises_document = recognises,
    .read_document = read_document,
    .telltale = "\"primaryMetric\"",
};
