/* libtest.c: Rust's `cargo bench`, and what imitates it: "test name ... bench: 1,234.50 ns/iter (+/- 56.78)". */
#include "formats/format.h"
#include "formats/text.h"

struct libtest_file {
    struct import *import;
    struct input *input;
    char *announced; /* a test whose judgement is still to come */
    bool has_target; /* cargo names the programs */
    long tests_left;
    size_t start_line; /* of "running N tests" */
};

static bool libtest_recognises(const char *line, size_t number)
{
    (void)number;
    line = skip_blanks(line);
    return (after_prefix(line, "test ") && (strstr(line, " ... bench:") || strstr(line, " ... FAILED"))) ||
           (after_prefix(line, "bench:") && strstr(line, "/iter"));
}

static struct benchmark *find_benchmark(struct libtest_file *file, struct error *err)
{
    return import_distinct_benchmark(file->import, file->announced, err);
}

static bool read_result(struct libtest_file *file, char *text, struct error *err)
{
    char *rest, *number = strtok_r(text, BLANKS, &rest), *unit = number ? strtok_r(NULL, BLANKS, &rest) : NULL;
    const char *rate = unit ? strstr(rest, ") = ") : NULL;
    if (file->input->line_is_unended && (!unit || !(rate ? strstr(rate, "/s") : strchr(rest, ')'))))
        return error_cut_off(err);
    double value;
    if (!unit || !parse_grouped_number(number, '.', &value) || !has_suffix(unit, "/iter"))
        return error_input(err, "the result of %.200s is not a number per iteration", file->announced);
    struct benchmark *benchmark = find_benchmark(file, err);
    struct quantity quantity = quantity_of_cost(unit);
    struct statistics summary = summary_of_mean(value);
    summary.median = value;
    if (!benchmark || !import_summary(file->import, benchmark, &quantity, summary, err))
        return false;
    quantity = quantity_in("throughput", "MB/s");
    return !rate || !strstr(rate, " MB/s") ||
           import_summary(file->import, benchmark, &quantity, summary_of_mean(strtod(rate + 4, NULL)), err);
}

static bool read_outcome(struct libtest_file *file, char *text, struct error *err)
{
    char *result = strstr(text, "bench:");
    bool ok = true;
    if (result) {
        ok = read_result(file, result + strlen("bench:"), err);
    } else if (after_prefix(text, "FAILED")) {
        struct benchmark *benchmark = find_benchmark(file, err);
        if ((ok = benchmark != NULL))
            import_failure(file->import, benchmark, "FAILED");
    } else if (strcmp(text, "ok") != 0 && !after_prefix(text, "ok <") && !after_prefix(text, "ignored")) {
        return true; /* the test's own output, or a warning; the judgement follows */
    }
    replace_text(&file->announced, NULL);
    file->tests_left--;
    return ok;
}

static bool check_finished(struct libtest_file *file, struct error *err)
{
    if (file->announced)
        return error_input(err, "the file is cut off: %.200s has no result", file->announced);
    return file->tests_left <= 0 ||
           error_input(err, "the file is cut off: %ld of the tests that line %zu announces are missing",
                       file->tests_left, file->start_line);
}

/* cargo reports a program that died, which explains its missing results. */
static bool read_crash(struct libtest_file *file, const char *line, struct error *err)
{
    struct benchmark *benchmark = file->announced ? find_benchmark(file, err) : NULL;
    if (file->announced && !benchmark)
        return false;
    if (file->announced || file->tests_left > 0)
        import_failure(file->import, benchmark, line);
    replace_text(&file->announced, NULL);
    file->tests_left = 0;
    return true;
}

static bool read_line(struct libtest_file *file, struct error *err)
{
    char *line = trim(file->input->line.data), *dots = strstr(line, " ...");
    const char *text;
    if (after_prefix(line, "test result:")) {
        file->tests_left = 0;
    } else if (after_prefix(line, "test ") && dots) {
        if (file->announced)
            return error_input(err, "%.200s has no result", file->announced);
        *dots = '\0';
        replace_text(&file->announced, trim(line + strlen("test")));
        return read_outcome(file, trim(dots + strlen(" ...")), err);
    } else if (after_prefix(line, "error: bench failed") || after_prefix(line, "error: process didn't exit")) {
        return read_crash(file, line, err);
    } else if (file->announced) {
        return read_outcome(file, line, err);
    } else if ((text = after_prefix(line, "running ")) && is_digit(*text) &&
               after_prefix(text + count_digits(text), " test")) {
        if (!check_finished(file, err))
            return false;
        file->tests_left = strtol(text, NULL, 10);
        file->start_line = file->input->line_number;
        if (!file->has_target)
            import_begin_output(file->import, NULL, NULL);
    } else if (import_cargo_line(file->import, line)) {
        file->has_target = true;
    } else if (strstr(line, "bench:") && strstr(line, "/iter")) {
        return error_input(err, "this result does not start with its test's name: %.200s", line);
    } else if (file->input->line_is_unended && *line && (after_prefix(line, "test ") || after_prefix("test", line))) {
        return error_cut_off(err);
    }
    return true;
}

static bool libtest_read(struct import *import, struct input *input, struct error *err)
{
    struct libtest_file file = {.import = import, .input = input};
    bool ok = true;
    while (ok && input_next_line(input))
        ok = read_line(&file, err);
    ok = (ok && check_finished(&file, err)) || input_blame_line(input, err);
    free(file.announced);
    return input_check(input, err) && ok;
}

const struct result_format format_libtest = {
    .name = "libtest",
    .title = "Rust libtest",
    .has_local_names = true,
    .is_harness = true,
    .recognises_line = libtest_recognises,
    .read_lines = libtest_read,
};
