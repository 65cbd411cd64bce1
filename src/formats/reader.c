#include "formats/reader.h"

#include <inttypes.h>
#include <math.h>

#include "base/escape.h"
#include "base/number.h"
#include "formats/text.h"

struct quantity quantity_in(const char *name, const char *unit)
{
    return (struct quantity){name, unit_parse(unit)};
}

struct quantity quantity_named_by_unit(const char *unit)
{
    struct quantity quantity = quantity_in("value", unit);
    if (unit_is_time(&quantity.unit))
        quantity.name = metric_wall_time.name;
    else if (quantity.unit.direction == DIRECTION_HIGHER)
        quantity.name = "throughput";
    return quantity;
}

struct quantity quantity_of_cost(const char *unit)
{
    struct quantity quantity = quantity_in(metric_wall_time.name, unit);
    if (!unit_is_time(&quantity.unit))
        quantity = quantity_in(unit, "");
    quantity.unit.direction = DIRECTION_LOWER;
    return quantity;
}

struct quantity quantity_of_counter(const char *name)
{
    struct quantity quantity = quantity_in(name, "");
    if (has_suffix(name, "/s") || has_suffix(name, "/sec") || has_suffix(name, "_per_second"))
        quantity.unit.direction = DIRECTION_HIGHER;
    return quantity;
}

struct run *import_new_run(struct import *import)
{
    struct run *run = sink_begin_run(import->sink);
    replace_text(&run->source, import->source);
    if (sink_run_count(import->sink) > 1) /* so that runs without a date keep their order by uuid */
        run->time = import->start_time;
    else
        import->start_time = run->time;
    return run;
}

struct run *import_run(struct import *import)
{
    if (!import->run)
        import->run = import_new_run(import);
    return import->run;
}

bool import_history_run(struct import *import, const char *suite, const char *content)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(content, strlen(content), XXH3_64bits(suite, strlen(suite)));
    char key[33];
    snprintf(key, sizeof key, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    if (!import->sink || name_set_add(&import->history_keys, key) < import->history_runs.count) {
        import->result_count += import->sink != NULL;
        return false;
    }
    *PUSH(import->history_runs) = import->run = import_new_run(import);
    import->has_time = false;
    namesakes_begin_run(&import->namesakes);
    import_begin_output(import, NULL, NULL);
    return true;
}

void import_begin_output(struct import *import, const char *program, const char *label)
{
    name_set_free(&import->in_output.given);
    import->in_output.counts.count = 0;
    import->output_count++;
    replace_text(&import->program, program);
    replace_text(&import->program_label, label);
}

bool import_cargo_line(struct import *import, const char *line)
{
    const char *program = after_prefix(skip_blanks(line), "Running ");
    const char *binary = program ? strstr(program, "deps") : NULL, *source_end = program ? strstr(program, " (") : NULL;
    if (!binary && !(program && strstr(program, ".rs (")))
        return false;
    /* An old cargo names only the binary, whose name ends with a hash. */
    const char *start = source_end ? program : binary ? binary + strlen("deps") : program;
    start = after_prefix(start, "unittests ") ? start + strlen("unittests ") : start + strspn(start, "/\\");
    char *label = xstrndup(start, source_end ? strcspn(start, BLANKS) : strcspn(start, "-"));
    import_begin_output(import, program, label);
    free(label);
    return true;
}

bool check_utf8(const char *text, struct error *err)
{
    size_t length = strlen(text);
    for (size_t at = 0, step; at < length; at += step) {
        step = (unsigned char)text[at] < 0x80 ? 1 : utf8_length(text + at, length - at);
        if (!step)
            return error_input(err, "'%.200s' is not UTF-8; save the file as UTF-8", text);
    }
    return true;
}

const char *import_benchmark_name(struct import *import, const char *name, struct error *err)
{
    if (!import->options->name) {
        if (*name)
            return check_utf8(name, err) ? name : NULL;
        error_set(err, EXIT_BAD_INPUT, "a benchmark has no name; give it one with --name");
        return NULL;
    }
    if (!import->renamed)
        import->renamed = xstrdup(name);
    if (strcmp(import->renamed, name) == 0)
        return import->options->name;
    error_set(err, EXIT_BAD_INPUT, "--name is for one benchmark, and there are several: '%.200s' and '%.200s'",
              import->renamed, name);
    return NULL;
}

struct benchmark *import_benchmark(struct import *import, const char *name, struct error *err)
{
    name = import_benchmark_name(import, name, err);
    if (name && import->process)
        return benchmark_part(import->process, BENCHMARK_CASE, name);
    return name ? run_benchmark(import_run(import), import->kind, name) : NULL;
}

struct benchmark *import_repeated_benchmark(struct import *import, const char *name, const char *settings,
                                            const char *occasion, struct error *err)
{
    const char *label = import->test ? import->test : import->program_label;
    /* A measured harness's names must be the same in every execution, and a setting may be a seed. */
    bool tell = import->sink && namesakes_settings_vary(&import->namesakes, name, settings);
    char *traits =
        xasprintf("%s%s%s%s", label ? " (" : "", label ? label : "", label ? ")\n" : "", tell ? settings : "");
    char *place =
        xasprintf("%s\n%s\n%s", import->program ? import->program : whole_number((int64_t)import->output_count).text,
                  occasion, settings);
    struct claim claim = {name, traits, place, import->has_local_names && !import->program};
    if (*name)
        name = namesakes_name(&import->namesakes, &claim);
    free(traits);
    free(place);
    return import_benchmark(import, name, err);
}

/* A command is numbered as in a run that benchdb measures. */
static struct benchmark *next_copy(struct import *import, const char *name, const char *key, struct error *err)
{
    struct tally *tally = &import->in_output;
    size_t number = name_set_add(&tally->given, key);
    if (number == tally->counts.count)
        *PUSH(tally->counts) = 0;
    size_t copy = ++tally->counts.items[number];
    if (import->kind != BENCHMARK_PROCESS)
        return import_repeated_benchmark(import, name, "", whole_number((int64_t)copy).text, err);
    if (copy == 1)
        return import_benchmark(import, name, err);
    char *numbered = xasprintf("%s #%zu", name, copy);
    struct benchmark *benchmark = next_copy(import, numbered, numbered, err);
    free(numbered);
    return benchmark;
}

struct benchmark *import_distinct_benchmark(struct import *import, const char *name, struct error *err)
{
    return next_copy(import, name, name, err);
}

struct benchmark *import_benchmark_lacking(struct import *import, const char *name, const char *metric,
                                           struct error *err)
{
    char *pair = xasprintf("%s\n%s", name, metric);
    struct benchmark *benchmark = next_copy(import, name, pair, err);
    free(pair);
    return benchmark;
}

uint32_t import_execution(struct import *import, struct benchmark *benchmark, struct execution execution)
{
    if (!import->sink)
        return import->measured_execution;
    size_t number = name_set_add(&import->repeated, benchmark->name);
    if (number == import->repetitions.count)
        *PUSH(import->repetitions) = 0;
    execution.benchmark = benchmark;
    execution.group_index = 1;
    execution.repetition = ++import->repetitions.items[number];
    return run_add_execution(import_run(import), &execution);
}

struct series *import_series(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                             struct error *err)
{
    enum direction direction = quantity->unit.direction;
    struct metric metric = {quantity->name, quantity->unit.base,
                            .direction = direction == DIRECTION_NONE ? import->options->direction : direction};
    import->result_count++;
    if (!check_utf8(metric.name, err) || !check_utf8(metric.unit, err) ||
        (import->sink && !sink_check(import->sink, err)))
        return NULL;
    return benchmark_series(benchmark, &metric, err);
}

bool import_sample(struct import *import, struct benchmark *benchmark, const struct quantity *quantity, double value,
                   uint32_t execution, struct error *err)
{
    struct series *series = import_series(import, benchmark, quantity, err);
    if (!series)
        return false;
    value = unit_to_base(&quantity->unit, value);
    series_add_sample(series, &(struct sample){.value = value,
                                               .status = isfinite(value) ? SAMPLE_OK : SAMPLE_NOT_COUNTED,
                                               .execution = execution ? execution : import->measured_execution});
    return true;
}

struct statistics summary_of_mean(double mean)
{
    return (struct statistics){.mean = mean, .stddev = NAN, .min = NAN, .median = NAN, .max = NAN};
}

bool import_summary(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                    struct statistics summary, struct error *err)
{
    /* In a measured run the executions are the repetitions, and each gives one value. */
    if (!import->sink || !isfinite(unit_to_base(&quantity->unit, summary.mean)))
        return import_sample(import, benchmark, quantity, summary.mean, 0, err);
    struct series *series = import_series(import, benchmark, quantity, err);
    if (!series)
        return false;
    double *figures[] = {&summary.mean, &summary.stddev, &summary.min, &summary.median, &summary.max};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double figure = unit_to_base(&quantity->unit, *figures[i]);
        *figures[i] = isfinite(figure) ? figure : NAN;
    }
    series_add_summary(series, &summary, 0);
    return true;
}

void import_note(struct import *import, const char *format, ...)
{
    struct buffer note = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    strings_add(&import->notes, buffer_text(&note));
    buffer_free(&note);
}

void import_failure(struct import *import, const struct benchmark *benchmark, const char *reason)
{
    struct buffer shown = {0};
    escape_terminal(&shown, reason);
    import->has_failure = true;
    import->result_count++;
    run_add_caveat(import_run(import), CAVEAT_WORKLOAD_FAILED, benchmark, NULL,
                   "%s failed (%s), so that result is left out; fix it and measure again",
                   benchmark ? benchmark->name : "the harness", buffer_text(&shown));
    buffer_free(&shown);
}

struct run *import_described_run(struct import *import)
{
    return import->sink ? import_run(import) : NULL;
}

static bool is_usable(const struct import *import, const char *text)
{
    struct error ignored;
    return import->sink && text && *text && check_utf8(text, &ignored);
}

void import_fact(struct import *import, const char *key, const char *value)
{
    if (is_usable(import, key) && is_usable(import, value))
        run_set_fact(import_run(import), key, value);
}

void import_machine(struct import *import, const char *cpu_model, int64_t cpu_count)
{
    struct buffer name = {0};
    if (is_usable(import, cpu_model)) {
        buffer_add_text(&name, cpu_model);
        import_fact(import, "cpu", cpu_model);
    }
    if (cpu_count > 0)
        buffer_printf(&name, "%s%" PRId64 " CPU%s", name.length ? ", " : "", cpu_count, cpu_count == 1 ? "" : "s");
    import_machine_name(import, buffer_text(&name));
    buffer_free(&name);
}

void import_machine_name(struct import *import, const char *name)
{
    if (is_usable(import, name) && !import_run(import)->machine)
        import_run(import)->machine = xstrdup(name);
}

void import_time(struct import *import, double seconds)
{
    if (seconds > 0 && (!import->has_time || seconds < import_run(import)->time)) {
        import_run(import)->time = seconds;
        import->has_time = true;
    }
}

static double read_date(const struct import *import, const char *text)
{
    struct error ignored;
    double seconds;
    return is_usable(import, text) && parse_date(text, DATE_ORDER_UNKNOWN, &seconds, &ignored) ? seconds : 0;
}

double import_date(struct import *import, const char *text)
{
    double seconds = read_date(import, text);
    import->has_unread_date |= seconds == 0 && is_usable(import, text);
    import_time(import, seconds);
    return seconds;
}

void import_commit(struct import *import, const char *commit, const char *branch, const char *date)
{
    if (!is_usable(import, commit) || import_described_run(import)->git_commit)
        return;
    struct run *info = import_described_run(import);
    replace_text(&info->git_commit, commit);
    replace_text(&info->git_branch, is_usable(import, branch) ? branch : NULL);
    info->git_commit_time = read_date(import, date);
}

bool import_hash_input(struct import *import, struct input *input, struct error *err)
{
    struct input_place place = {0};
    const char *bytes;
    for (size_t length; input_seek(input, place), (length = input_peek(input, &bytes));) {
        XXH3_128bits_update(import->hash, bytes, length);
        place.offset = input_tell(input).offset + length;
    }
    XXH3_128bits_update(import->hash, "", 1);
    return input_check(input, err);
}
