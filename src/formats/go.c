/* go.c: the text of `go test -bench`: "BenchmarkName-8  1000  52.1 ns/op  16 B/op", between "key: value" lines. */
#include "formats/go.h"

#include <ctype.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/text.h"

enum { MOST_SETTINGS = 64 }; /* beyond that, lines with a colon are someone's log */

struct go_file {
    struct import *import;
    struct input *input;
    struct words words;
    struct buffer name;
    char *package;
    char *announced;       /* a benchmark whose name was printed, and whose result was not yet */
    size_t announced_line; /* 0 if its name stood alone, as with -v */
    struct name_set keys;  /* of the settings */
    char *values[MOST_SETTINGS];
    struct buffer settings; /* a line of " key=value" for each, except the date */
    char *date;
    struct name_set units, higher_units, lower_units;
    char *last_name;   /* of the last result */
    size_t last_count; /* and its words */
    bool has_failure;
    struct name_set procs; /* the values of GOMAXPROCS, by the names' suffixes */
};

/* "Benchmark" alone is a name too, but more often a word. */
static bool starts_with_name(const char *text)
{
    const char *rest = after_prefix(text, "Benchmark");
    return rest && !islower((unsigned char)*rest) &&
           (!strchr(BLANKS ":", *rest) || (*rest != ':' && strstr(rest, "ns/op")));
}

/* Whether the text starts with a number of iterations, a value and a unit. */
static bool starts_result(const char *text)
{
    text = skip_blanks(text);
    const char *value = skip_blanks(text + count_digits(text));
    const char *unit = skip_blanks(value + strspn(value, "0123456789.+-eE"));
    return is_digit(*text) && value > text + count_digits(text) && unit > value && strchr(BLANKS, unit[-1]) && *unit;
}

static bool go_recognises(const char *line, size_t number)
{
    (void)number;
    line = skip_blanks(line);
    if (starts_with_name(line)) {
        const char *result = line + strcspn(line, BLANKS);
        return starts_result(result) || result[strspn(result, " ")] == '\t';
    }
    return after_prefix(line, "goos: ") || after_prefix(line, "--- FAIL: Benchmark");
}

static void spell_settings(struct go_file *file)
{
    buffer_set_length(&file->settings, 0);
    for (size_t i = 0; i < file->keys.names.count; i++)
        buffer_printf(&file->settings, " %s=%s\n", file->keys.names.items[i], file->values[i]);
}

static void read_setting(struct go_file *file, const char *key, const char *value)
{
    struct import *import = file->import;
    if (strcmp(key, "pkg") == 0) {
        replace_text(&file->package, *value ? value : NULL);
        import_begin_output(import, file->package, NULL);
        return;
    }
    if (strcmp(key, "date") == 0 || strcmp(key, "runstamp") == 0) {
        replace_text(&file->date, value);
        import_date(import, value);
        return;
    }
    if (name_set_find(&file->keys, key) == NAME_ABSENT && file->keys.names.count == MOST_SETTINGS)
        return;
    replace_text(&file->values[name_set_add(&file->keys, key)], value);
    spell_settings(file);
    if (strcmp(key, "cpu") == 0)
        import_machine(import, value, 0);
    else if (strcmp(key, "commit") == 0)
        import_commit(import, value, NULL, NULL);
    else
        import_fact(import, key, value);
}

static void try_setting(struct go_file *file, char *line)
{
    char *colon = line + strcspn(line, ": \tABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (!islower((unsigned char)*line) || *colon != ':' || !strchr(BLANKS, colon[1]))
        return;
    *colon = '\0';
    read_setting(file, line, trim(colon + 1));
}

/* "ok  \tPACKAGE\t1.0s" ends the output of a package, and names it. Else NULL. */
static const char *ended_package(const char *line)
{
    const char *rest = after_prefix(line, "ok") ? line + strlen("ok") : after_prefix(line, "FAIL");
    if (!rest || !*rest || !strchr(BLANKS, *rest))
        return NULL;
    const char *package = skip_blanks(rest), *time = skip_blanks(package + strcspn(package, BLANKS));
    size_t digits = strspn(time, "0123456789.");
    return (digits && time[digits] == 's') || *time == '(' || *time == '[' ? package : NULL; /* "(cached)" */
}

/* Where no "pkg:" line comes first, looks ahead for the name. */
static void begin_package(struct go_file *file)
{
    struct input *input = file->input;
    struct input_place start = input_tell(input);
    char *package = NULL;
    while (!package && input_next_line(input) && !after_prefix(input->line.data, "pkg: ")) {
        const char *name = ended_package(input->line.data);
        package = name ? xstrndup(name, strcspn(name, BLANKS)) : NULL;
    }
    input_seek(input, start);
    bool is_another = package && !same_text(package, file->package);
    import_begin_output(file->import, is_another ? package : file->package, is_another ? package : NULL);
    free(package);
}

static void set_name_parameters(struct benchmark *benchmark, const char *word)
{
    char *name = xstrdup(word), *dash = strrchr(name, '-');
    if (dash && is_all_digits(dash + 1)) {
        benchmark_set_parameter(benchmark, "gomaxprocs", dash + 1);
        *dash = '\0';
    }
    for (char *rest = name, *part; (part = strsep(&rest, "/"));) {
        char *equals = strchr(part, '=');
        if (equals && equals > part) {
            *equals = '\0';
            benchmark_set_parameter(benchmark, part, equals + 1);
        }
    }
    free(name);
}

static struct benchmark *find_benchmark(struct go_file *file, const char *word, struct error *err)
{
    file->name.length = 0;
    buffer_printf(&file->name, "%s%s%s", file->package ? file->package : "", file->package ? "." : "", word);
    struct benchmark *benchmark = import_repeated_benchmark(file->import, file->name.data, buffer_text(&file->settings),
                                                            file->date ? file->date : "", err);
    if (benchmark && !benchmark->series.count) {
        set_name_parameters(benchmark, word);
        const char *procs = pairs_find(&benchmark->parameters, "gomaxprocs");
        name_set_add(&file->procs, procs ? procs : "1");
    }
    return benchmark;
}

struct quantity go_quantity(const char *unit)
{
    if (strcmp(unit, "ns/op") == 0 || strcmp(unit, "sec/op") == 0)
        return quantity_in(metric_wall_time.name, unit);
    struct quantity quantity = quantity_in(strcmp(unit, "MB/s") == 0 ? "throughput" : unit, unit);
    const char *dash = strrchr(unit, '-');
    if (!quantity.unit.is_known && dash)
        quantity.unit = unit_parse(dash + 1); /* "p99-ns", "heap-bytes" */
    if (!quantity.unit.is_known)
        quantity = quantity_in(unit, "");
    if (has_suffix(unit, "/op"))
        quantity.unit.direction = DIRECTION_LOWER;
    return quantity;
}

static struct quantity quantity_of_unit(const struct go_file *file, const char *unit)
{
    struct quantity quantity = go_quantity(unit);
    if (name_set_find(&file->higher_units, unit) != NAME_ABSENT)
        quantity.unit.direction = DIRECTION_HIGHER;
    else if (name_set_find(&file->lower_units, unit) != NAME_ABSENT)
        quantity.unit.direction = DIRECTION_LOWER;
    return quantity;
}

static bool read_value(const char *word, double *value)
{
    if (!strcmp(word, "NaN") || !strcmp(word, "+Inf") || !strcmp(word, "-Inf")) {
        *value = strtod(word, NULL);
        return true;
    }
    return parse_number(word, value);
}

/* The words are the iterations, then pairs of a value and a unit. */
static bool read_result(struct go_file *file, const char *name, char **words, size_t count, struct error *err)
{
    const char *last = words[count - 1];
    bool ends_with_unit =
        name_set_find(&file->units, last) != NAME_ABSENT || has_suffix(last, "/op") || has_suffix(last, "/s");
    bool is_shorter = count < file->last_count && strcmp(name, file->last_name) == 0;
    if (file->input->line_is_unended && (!ends_with_unit || is_shorter))
        return error_cut_off(err);
    if (count < 3 || count % 2 == 0)
        return error_input(err, "%.200s lacks a value or a unit", name);
    replace_text(&file->last_name, name);
    file->last_count = count;
    struct benchmark *benchmark = find_benchmark(file, name, err);
    bool has_run = strcmp(words[0], "0") != 0;
    if (benchmark && !has_run)
        import_failure(file->import, benchmark, "it ran no iterations");
    for (size_t i = 1; has_run && benchmark && i < count; i += 2) {
        double value;
        if (!read_value(words[i], &value))
            return error_input(err, "'%.80s' in the result of %.200s is not a number", words[i], name);
        struct quantity quantity = quantity_of_unit(file, words[i + 1]);
        name_set_add(&file->units, words[i + 1]);
        if (!import_sample(file->import, benchmark, &quantity, value, 0, err))
            return false;
    }
    replace_text(&file->announced, NULL);
    return benchmark != NULL;
}

static bool read_failure(struct go_file *file, const char *name, const char *reason, struct error *err)
{
    struct benchmark *benchmark = name ? find_benchmark(file, name, err) : NULL;
    if (name && !benchmark)
        return false;
    import_failure(file->import, benchmark, reason);
    file->has_failure = true;
    replace_text(&file->announced, NULL);
    return true;
}

static bool check_nothing_announced(const struct go_file *file, struct error *err)
{
    return !file->announced || !file->announced_line ||
           error_input(err,
                       "%.200s on line %zu has no result: the file is cut off, or the benchmark's own output has "
                       "run into it",
                       file->announced, file->announced_line);
}

static bool read_benchmark_line(struct go_file *file, const char *line, struct error *err)
{
    char **words = file->words.items;
    size_t count = file->words.count;
    bool has_iterations = count > 1 && is_all_digits(words[1]);
    if (has_iterations &&
        (starts_result(line + strlen(words[0])) || strstr(line, "/op") || file->input->line_is_unended))
        return check_nothing_announced(file, err) && read_result(file, words[0], words + 1, count - 1, err);
    bool awaits_result = strchr(line, '\t') != NULL;
    if (strstr(line, " ns/op"))
        return error_input(err, "this result is damaged: %.200s", line);
    if (file->input->line_is_unended && count == 1)
        return error_cut_off(err);
    if (!awaits_result && count > 1) /* a sentence, unless it has the start of a result */
        return !has_iterations || count > 3 || error_input(err, "%.200s lacks a value or a unit", words[0]);
    if (!check_nothing_announced(file, err))
        return false;
    replace_text(&file->announced, words[0]);
    file->announced_line = awaits_result ? file->input->line_number : 0;
    if (strstr(line, "--- SKIP"))
        replace_text(&file->announced, NULL);
    else if (strstr(line, "--- FAIL") || strstr(line, "panic: "))
        return read_failure(file, words[0], strstr(line, "panic: ") ? strstr(line, "panic: ") : "--- FAIL", err);
    return true;
}

static void read_unit_line(struct go_file *file)
{
    for (size_t i = 2; i < file->words.count; i++) {
        if (strcmp(file->words.items[i], "better=higher") == 0)
            name_set_add(&file->higher_units, file->words.items[1]);
        else if (strcmp(file->words.items[i], "better=lower") == 0)
            name_set_add(&file->lower_units, file->words.items[1]);
    }
}

/* Whether a result stands in the line behind something else. */
static bool hides_result(const char *line)
{
    const char *name = strstr(line, "Benchmark");
    return strstr(line, " ns/op") && (strchr(line, '\t') || (name && starts_result(name + strcspn(name, BLANKS))));
}

static bool read_line(struct go_file *file, struct error *err)
{
    char *line = file->input->line.data + strspn(file->input->line.data, BLANKS);
    words_split(&file->words, line);
    char **words = file->words.items;
    size_t count = file->words.count;
    if (!count)
        return true;
    if (starts_with_name(line))
        return read_benchmark_line(file, line, err);
    /* What a benchmark prints comes between its name and its result. */
    if (file->announced && starts_result(line) && count % 2 && strchr(words[2], '/'))
        return read_result(file, file->announced, words, count, err);
    if (count >= 3 && strcmp(words[0], "---") == 0 && strcmp(words[1], "FAIL:") == 0)
        return read_failure(file, starts_with_name(words[2]) ? words[2] : NULL, line, err);
    if (after_prefix(line, "panic: ") || after_prefix(line, "fatal error: ") || after_prefix(line, "signal: ") ||
        (strcmp(words[0], "FAIL") == 0 && !file->has_failure))
        return read_failure(file, file->announced, line, err);
    if (after_prefix(line, "--- SKIP"))
        replace_text(&file->announced, NULL);
    else if (strcmp(words[0], "Unit") == 0)
        read_unit_line(file);
    else if (count >= 3 && hides_result(line))
        return error_input(err, "this result does not start with its benchmark's name: %.200s", line);
    else if (file->input->line_is_unended && after_prefix("Benchmark", line))
        return error_cut_off(err);
    else if (line == file->input->line.data && !(file->announced && file->announced_line))
        try_setting(file, line);
    return true;
}

/* As a fact of the run, it is named where two runs differ in it. */
static void note_procs(const struct go_file *file)
{
    struct buffer list = {0};
    for (size_t i = 0; i < file->procs.names.count; i++)
        buffer_printf(&list, "%s%s", i ? "," : "", file->procs.names.items[i]);
    import_fact(file->import, "gomaxprocs", buffer_text(&list));
    buffer_free(&list);
}

static bool go_read(struct import *import, struct input *input, struct error *err)
{
    struct go_file file = {.import = import, .input = input};
    bool ok = true;
    begin_package(&file);
    while (ok && input_next_line(input)) {
        bool ends_package = ended_package(input->line.data), ends_program = same_text(input->line.data, "PASS");
        ok = read_line(&file, err);
        if (ok && ends_package)
            begin_package(&file);
        else if (ends_program && !import->program)
            import_begin_output(import, NULL, NULL);
    }
    ok = (ok && check_nothing_announced(&file, err)) || input_blame_line(input, err);
    note_procs(&file);
    for (size_t i = 0; i < file.keys.names.count; i++)
        free(file.values[i]);
    struct name_set *sets[] = {&file.keys, &file.units, &file.higher_units, &file.lower_units, &file.procs};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        name_set_free(sets[i]);
    words_free(&file.words);
    buffer_free(&file.name);
    free(file.package);
    free(file.announced);
    free(file.last_name);
    free(file.date);
    buffer_free(&file.settings);
    return input_check(input, err) && ok;
}

const struct result_format format_go = {
    .name = "go",
    .title = "Go benchmark",
    .has_local_names = true,
    .is_harness = true,
    .recognises_line = go_recognises,
    .read_lines = go_read,
};
