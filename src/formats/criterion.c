/* criterion.c: Criterion.rs, from its folder or from `cargo criterion --message-format=json`, which give the total of
 * each batch and its number of iterations, or from its console, which gives an estimate. */
#include <errno.h>
#include <fts.h>
#include <math.h>

#include "base/number.h"
#include "formats/document.h"
#include "formats/format.h"
#include "formats/text.h"

#define SAMPLE_FILE "sample.json"
#define TIME_LABEL " time:   ["

struct batches {
    struct json_object *iterations, *totals;
    const char *unit;
    double work; /* of one iteration, or NaN */
    const char *work_unit;
};

static bool read_batches(struct import *import, struct benchmark *benchmark, const struct batches *batches,
                         struct error *err)
{
    size_t count = element_count(batches->totals);
    if (!count || count != element_count(batches->iterations))
        return error_input(err, "'%.200s' does not have as many times as iteration counts", benchmark->name);
    struct quantity cost = quantity_of_cost(batches->unit);
    struct quantity rate = quantity_in("throughput", strcasestr(batches->work_unit, "byte")  ? "B/s"
                                                     : strcasestr(batches->work_unit, "bit") ? "bit/s"
                                                                                             : "items/s");
    bool has_rate = batches->work > 0 && unit_is_time(&cost.unit);

    for (size_t i = 0; i < count; i++) {
        double each = as_number(element(batches->totals, i)) / as_number(element(batches->iterations, i));
        if (!isfinite(each))
            return error_input(err, "sample %zu of '%.200s' is not a number", i + 1, benchmark->name);
        if (!import_sample(import, benchmark, &cost, each, 0, err) ||
            (has_rate &&
             !import_sample(import, benchmark, &rate, batches->work / unit_to_base(&cost.unit, each), 0, err)))
            return false;
    }
    return true;
}

static bool read_message(struct import *import, struct json_object *message, struct error *err)
{
    struct benchmark *benchmark = benchmark_named_by(import, message, "id", err);
    struct json_object *work = element(member(message, "throughput"), 0);
    const char *unit = member_text(message, "unit"), *work_unit = member_text(work, "unit");
    struct batches batches = {member(message, "iteration_count"), member(message, "measured_values"),
                              unit ? unit : "ns", member_number(work, "per_iteration"), work_unit ? work_unit : ""};
    return benchmark && read_batches(import, benchmark, &batches, err);
}

static struct json_object *read_json_file(struct import *import, const char *path, struct error *err)
{
    struct input input;
    struct json_object *document = NULL;
    if (!input_open(&input, path, err) || document_read(&input, &document, err) != DOCUMENT_READ ||
        !import_hash_input(import, &input, err)) {
        error_add_context(err, "%s", path);
        json_object_put(document);
        document = NULL;
    }
    input_close(&input);
    return document;
}

/* The name is in benchmark.json, beside the samples. */
static bool read_samples(struct import *import, struct json_object *samples, const char *path, struct error *err)
{
    struct json_object *identity = NULL;
    const char *slash = path ? strrchr(path, '/') : NULL;
    if (path) {
        char *beside = xasprintf("%.*sbenchmark.json", slash ? (int)(slash + 1 - path) : 0, path);
        identity = read_json_file(import, beside, err);
        free(beside);
    } else {
        error_set(err, EXIT_BAD_INPUT, "these samples have no name; import their folder, or use --name");
    }
    if (!identity && !import->options->name)
        return false;
    struct benchmark *benchmark =
        identity ? benchmark_named_by(import, identity, "full_id", err) : import_benchmark(import, "", err);
    struct batches batches = {is_array(samples) ? element(samples, 0) : member(samples, "iters"),
                              is_array(samples) ? element(samples, 1) : member(samples, "times"), "ns", NAN, ""};
    FOR_EACH_MEMBER (entry, member(identity, "throughput")) {
        batches.work = as_number(entry_value(entry));
        batches.work_unit = entry_key(entry);
    }
    if (benchmark && member_text(identity, "value_str"))
        benchmark_set_parameter(benchmark, "value", member_text(identity, "value_str"));
    bool ok = benchmark && read_batches(import, benchmark, &batches, err);
    json_object_put(identity);
    return ok;
}

static bool is_result_message(struct json_object *document)
{
    const char *reason = member_text(document, "reason");
    return reason && strcmp(reason, "benchmark-complete") == 0;
}

static bool recognises(struct json_object *document)
{
    bool is_old_samples = element_count(document) == 2 && is_numeric(element(element(document, 0), 0)) &&
                          element_count(element(document, 0)) >= 10;
    return is_result_message(document) || (member(document, "iters") && member(document, "times")) || is_old_samples;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    return is_result_message(document) ? read_message(import, document, err)
                                       : read_samples(import, document, import->path, err);
}

/* "NAME   time:   [1.1 µs 1.2 µs 1.3 µs]", but not the change since last time, which is in percent. */
static bool recognises_line(const char *line, size_t number)
{
    (void)number;
    const char *figures = strstr(line, TIME_LABEL);
    return figures && is_digit(figures[strlen(TIME_LABEL)]) && !strchr(figures, '%');
}

/* The middle figure is Criterion's estimate; the others are its confidence interval. */
static bool read_estimate(struct import *import, const char *name, const struct words *figures, struct error *err)
{
    double estimate;
    if (figures->count != 6 || !has_suffix(figures->items[5], "]") || !parse_number(figures->items[2], &estimate))
        return error_input(err, "the time of '%.200s' is damaged or cut off", name);
    struct benchmark *benchmark = import_benchmark(import, name, err);
    struct quantity cost = quantity_of_cost(figures->items[3]);
    return benchmark && import_summary(import, benchmark, &cost, summary_of_mean(estimate), err);
}

static bool read_console(struct import *import, struct input *input, struct error *err)
{
    struct words figures = {0};
    char *name = xstrdup("");
    bool ok = true;
    while (ok && input_next_line(input)) {
        char *line = input->line.data, *label = recognises_line(line, 0) ? strstr(line, TIME_LABEL) : NULL;
        if (label)
            *label = '\0';
        if (*trim(line)) /* a long name has a line of its own */
            replace_text(&name, skip_blanks(line));
        if (label) {
            words_split(&figures, label + strlen(TIME_LABEL));
            ok = read_estimate(import, name, &figures, err) || input_blame_line(input, err);
        }
    }
    words_free(&figures);
    free(name);
    return ok;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Beside "new" are "base" and the saved baselines, which are other runs; name one of those to import it. */
static bool is_latest_samples(const FTSENT *entry)
{
    return entry->fts_info == FTS_F && strcmp(entry->fts_name, SAMPLE_FILE) == 0 &&
           (entry->fts_level == 1 || strcmp(entry->fts_parent->fts_name, "new") == 0);
}

bool criterion_read_folder(struct import *import, const char *path, struct error *err)
{
    char *roots[] = {xstrdup(path), NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    uint64_t earlier_results = import->result_count;
    bool ok = tree || error_input(err, "%s", strerror(errno));
    import->source = format_criterion.name;
    import->kind = BENCHMARK_CASE;
    for (FTSENT *entry; ok && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
            ok = error_input(err, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        } else if (is_latest_samples(entry)) {
            struct json_object *samples = read_json_file(import, entry->fts_path, err);
            ok = samples && read_samples(import, samples, entry->fts_path, err);
            json_object_put(samples);
        }
    }
    if (tree)
        fts_close(tree);
    free(roots[0]);
    return ok && (import->result_count > earlier_results ||
                  error_input(err, "this folder is not Criterion's: it has no new/" SAMPLE_FILE
                                   "; name the files in it instead"));
}

const struct result_format format_criterion = {
    .name = "criterion",
    .title = "Criterion",
    .is_harness = true,
    .recognises_line = recognises_line,
    .read_lines = read_console,
    .recognises_document = recognises,
    .read_document = read_document,
    .telltale = "\"benchmark-complete\"",
};
