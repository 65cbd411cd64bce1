/* criterion.c: Criterion.rs, from its folder or from `cargo criterion --message-format=json`, which give the total of
 * each batch and its number of iterations, or from its console, which gives an estimate. */
#include <math.h>
#include <sys/stat.h>

#include "base/number.h"
#include "formats/folder.h"
#include "formats/format.h"
#include "formats/text.h"

#define SAMPLE_FILE "sample.json"
#define TIME_LABEL " time:   ["
#define RATE_LABEL " thrpt:  ["

enum { USUAL_SETUP_S = 120, LONGEST_SETUP_S = 1800 };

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

/* An old version has a pair of lists. */
static struct json_object *totals_of(struct json_object *samples)
{
    return is_array(samples) ? element(samples, 1) : member(samples, "times");
}

/* The name is in benchmark.json, beside the samples. */
static bool read_samples(struct import *import, struct json_object *samples, const char *path, struct error *err)
{
    struct json_object *identity = NULL;
    if (path) {
        char *beside = path_beside(path, "benchmark.json");
        identity = read_json_file(import, beside, err);
        free(beside);
    } else {
        error_set(err, EXIT_BAD_INPUT, "these samples have no name; import their folder, or use --name");
    }
    if (!identity && !import->options->name)
        return false;
    struct benchmark *benchmark =
        identity ? benchmark_named_by(import, identity, "full_id", err) : import_benchmark(import, "", err);
    struct batches batches = {is_array(samples) ? element(samples, 0) : member(samples, "iters"), totals_of(samples),
                              "ns", NAN, ""};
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
static char *find_figures(const char *line, const char *label)
{
    char *figures = strstr(line, label);
    return figures && is_digit(figures[strlen(label)]) && !strchr(figures, '%') ? figures : NULL;
}

static bool recognises_line(const char *line, size_t number)
{
    (void)number;
    return find_figures(line, TIME_LABEL) || (after_prefix(line, "Benchmarking ") && strstr(line, ": Warming up for"));
}

struct criterion_console {
    struct import *import;
    struct words figures;
    char *name;             /* a long one has a line of its own */
    char *announced;        /* the benchmark that is running, or NULL */
    struct benchmark *last; /* with a time */
};

/* "Kelem/s" and "MiB/s". */
static struct quantity quantity_of_rate(const char *unit)
{
    struct si_prefix prefix = si_prefix_parse(unit);
    const char *rest = unit + prefix.length;
    bool counts_bits = strcmp(rest, "b/s") == 0;
    if (!counts_bits && strcmp(rest, "elem/s") != 0)
        return quantity_in("throughput", unit);
    struct quantity quantity = quantity_in("throughput", counts_bits ? "bit/s" : "items/s");
    quantity.unit.multiplier = si_prefix_apply(prefix, 1);
    return quantity;
}

/* The middle figure is Criterion's estimate; the others are its confidence interval. */
static bool read_estimate(struct criterion_console *console, const char *text, bool is_rate, struct error *err)
{
    struct words *figures = &console->figures;
    double estimate;
    words_split(figures, strchr(text, '[') + 1);
    if (figures->count != 6 || !has_suffix(figures->items[5], "]") || !parse_number(figures->items[2], &estimate))
        return error_input(err, "the %s of '%.200s' is damaged or cut off", is_rate ? "throughput" : "time",
                           console->name);
    if (!is_rate)
        console->last = import_distinct_benchmark(console->import, console->name, err);
    replace_text(&console->announced, NULL);
    struct quantity quantity = (is_rate ? quantity_of_rate : quantity_of_cost)(figures->items[3]);
    return console->last && import_summary(console->import, console->last, &quantity, summary_of_mean(estimate), err);
}

static bool read_crash(struct criterion_console *console, const char *line, struct error *err)
{
    struct benchmark *benchmark = NULL;
    if (console->announced && !(benchmark = import_distinct_benchmark(console->import, console->announced, err)))
        return false;
    if (benchmark || !console->import->has_failure)
        import_failure(console->import, benchmark, line);
    replace_text(&console->announced, NULL);
    return true;
}

static void read_progress(struct criterion_console *console, char *name)
{
    static const char *const stages[] = {": Warming up for", ": Collecting ", ": Analyzing", ": Profiling"};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (strstr(name, stages[i]))
            *strstr(name, stages[i]) = '\0';
    }
    replace_text(&console->announced, name);
}

static bool read_console_line(struct criterion_console *console, char *line, struct error *err)
{
    char *time = find_figures(line, TIME_LABEL), *rate = find_figures(line, RATE_LABEL);
    if (rate && console->last)
        return read_estimate(console, rate, true, err);
    if (time)
        *time++ = '\0';
    line = trim(line);
    if (after_prefix(line, "error: bench failed"))
        return read_crash(console, line, err);
    if (!time && after_prefix(line, "Benchmarking "))
        read_progress(console, line + strlen("Benchmarking "));
    else if (*line && !import_cargo_line(console->import, line))
        replace_text(&console->name, line);
    return !time || read_estimate(console, time, false, err);
}

static bool read_console(struct import *import, struct input *input, struct error *err)
{
    struct criterion_console console = {.import = import, .name = xstrdup("")};
    bool ok = true;
    while (ok && input_next_line(input))
        ok = read_console_line(&console, input->line.data, err);
    ok = (ok && (!console.announced || read_crash(&console, "the output ends before its result", err))) ||
         input_blame_line(input, err);
    words_free(&console.figures);
    free(console.name);
    free(console.announced);
    return ok;
}

struct sample_file {
    const char *path;
    struct json_object *samples;
    double written; /* in Unix seconds */
};

/* Beside "new" are "base" and the saved baselines, which are other runs; name one of those to import it. */
static bool is_latest_samples(const char *folder, const char *path)
{
    const char *inside = path + strlen(folder);
    return has_suffix(path, "/new/" SAMPLE_FILE) || strcmp(inside + strspn(inside, "/"), SAMPLE_FILE) == 0;
}

static int newest_first(const void *a, const void *b)
{
    double left = ((const struct sample_file *)a)->written, right = ((const struct sample_file *)b)->written;
    return (left < right) - (left > right);
}

/* The folder keeps the results of benchmarks that no longer run. One `cargo bench` writes each file as soon as it has
 * measured it, so a long pause that the next benchmark does not explain is where the last one began. Returns that
 * time. */
static double start_of_last_session(const struct sample_file *files, size_t count, double longest_setup_s)
{
    const double warmup_factor = 3;
    struct sample_file *sorted = memcpy(xcalloc(count, sizeof *files), files, count * sizeof *files);
    qsort(sorted, count, sizeof *sorted, newest_first);
    size_t first = 0;
    for (; first + 1 < count; first++) {
        double measured_s = 0;
        for (size_t i = 0; i < element_count(totals_of(sorted[first].samples)); i++)
            measured_s += as_number(element(totals_of(sorted[first].samples), i)) / 1e9;
        if (sorted[first].written - sorted[first + 1].written > longest_setup_s + warmup_factor * measured_s)
            break;
    }
    double start = sorted[first].written;
    free(sorted);
    return start;
}

static bool read_files(struct import *import, const char *folder, const struct strings *paths, struct error *err)
{
    ARRAY(struct sample_file) files = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        struct stat status = {0};
        if (!is_latest_samples(folder, paths->items[i]))
            continue;
        struct json_object *samples = read_json_file(import, paths->items[i], err);
        ok = samples && (stat(paths->items[i], &status) == 0 || error_input(err, "%s is gone", paths->items[i]));
        *PUSH(files) = (struct sample_file){paths->items[i], samples, (double)status.st_mtime};
    }
    double start = ok && files.count ? start_of_last_session(files.items, files.count, LONGEST_SETUP_S) : 0;
    double certain = ok && files.count ? start_of_last_session(files.items, files.count, USUAL_SETUP_S) : 0;
    if (certain > start)
        import_note(import,
                    "there is a pause before %s. What was written earlier counts as the same `cargo bench`, unless it "
                    "is stored already; remove the folders of benchmarks that no longer run",
                    local_time(certain).text);
    if (files.count)
        import->repeats = REPEATS_LEFT_OVER;
    for (size_t i = 0; i < files.count; i++) {
        const struct sample_file *file = &files.items[i];
        if (file->written < start)
            import_note(import,
                        "%s is left out: it is from an earlier `cargo bench`, at %s. To keep it, name it too, "
                        "with --one-run",
                        file->path, local_time(file->written).text);
        else
            ok = ok && read_samples(import, file->samples, file->path, err);
        json_object_put(file->samples);
    }
    free(files.items);
    return ok;
}

const struct result_format format_criterion = {
    .name = "criterion",
    .title = "Criterion",
    .has_local_names = true,
    .is_harness = true,
    .recognises_line = recognises_line,
    .read_lines = read_console,
    .recognises_document = recognises,
    .read_document = read_document,
    .read_files = read_files,
    .telltale = "\"benchmark-complete\"",
};
