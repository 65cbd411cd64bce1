#include "formats/extract.h"

#include <regex.h>

#include "formats/log_prefix.h"
#include "formats/printed.h"
#include "formats/text.h"

#define TEXT_LIMIT ((size_t)256 << 20)

struct extraction {
    char *metric;
    const char *unit; /* "" for none */
    regex_t regex;
    bool is_compiled;
    bool starts_field, ends_field; /* as in struct matched_group */
};

/* The length of the bracket expression that starts the text. */
static size_t bracket_length(const char *text)
{
    const char *at = text + 1 + (text[1] == '^');
    for (at += *at == ']'; *at && *at != ']'; at++) {
        if (after_prefix(at, "[:") && strstr(at, ":]"))
            at = strstr(at, ":]") + 1;
    }
    return (size_t)(at - text);
}

/* People write Perl's classes, of which POSIX would take \d for a d. What else is Perl's would match otherwise here. */
static bool translate(const char *pattern, struct buffer *posix, struct error *err)
{
    static const char letters[] = "dDsStnw.-", *const outside[] = {"[0-9]", "[^0-9]", "\\s", "\\S", "\t",
                                                                   "\n",    "\\w",    "\\.", "-"},
                      *const inside[] = {"0-9", NULL, "[:space:]", "[:graph:]", "\t", "\n", "[:alnum:]_", ".", "[.-.]"};
    const char *bracket_end = pattern;
    for (const char *at = pattern; *at; at++) {
        bool in_brackets = at < bracket_end;
        const char *letter = *at == '\\' && at[1] ? strchr(letters, at[1]) : NULL;
        const char *meant = letter ? (in_brackets ? inside : outside)[letter - letters] : NULL;
        if (meant) {
            buffer_add_text(posix, meant);
            at++;
            continue;
        }
        if (!in_brackets && (letter || (strchr("(*+?}", *at) && at[1] == '?') || (*at == '\\' && is_digit(at[1]))))
            return error_input(err, "'%.2s' is not supported: the expression is a POSIX extended one", at);
        if (!in_brackets && *at == '[')
            bracket_end = at + bracket_length(at);
        if (!in_brackets && *at == '\\' && at[1])
            buffer_add_char(posix, *at++);
        buffer_add_char(posix, *at);
    }
    return true;
}

/* After ".*", a colon may as well be that of "1:30". */
static void find_field_separators(struct extraction *extraction, const char *pattern)
{
    int depth = 0;
    for (const char *at = pattern; *at; at += *at == '[' ? bracket_length(at) : *at == '\\' && at[1] ? 2 : 1) {
        if (*at == '(' && !depth++ && at > pattern)
            extraction->starts_field = at[-1] == ',' || (at[-1] == ':' && !(at - pattern > 1 && at[-2] == '*'));
        if (*at == ')' && !--depth) {
            extraction->ends_field = (at[1] == ',' || at[1] == ':') && !(at[2] && strchr("?*{", at[2]));
            return;
        }
    }
}

static bool compile(struct extraction *extraction, const char *pattern, struct error *err)
{
    struct buffer posix = {0};
    bool ok = translate(pattern, &posix, err);
    int failure = ok ? regcomp(&extraction->regex, buffer_text(&posix), REG_EXTENDED | REG_NEWLINE) : 0;
    buffer_free(&posix);
    if (failure) {
        char cause[100];
        regerror(failure, &extraction->regex, cause, sizeof cause);
        return error_input(err, "%s", cause);
    }
    extraction->is_compiled = ok;
    find_field_separators(extraction, pattern);
    return ok && (extraction->regex.re_nsub || error_input(err, "it has no (group) around the number"));
}

/* Release with extraction_free, after a failure too. */
static bool extraction_parse(struct extraction *extraction, const char *text, struct error *err)
{
    size_t length = strcspn(text, "=");
    char *rest = xstrndup(text, length);
    *extraction = (struct extraction){.metric = strsep(&rest, ":")};
    extraction->unit = rest ? rest : "";
    if (!text[length] || !*extraction->metric)
        return error_input(err,
                           "--extract takes METRIC[:UNIT]=REGEX, such as 'rate:req/s=Requests/sec: +([0-9.]+)', "
                           "not '%.300s'",
                           text);
    return compile(extraction, text + length + 1, err) || error_prefix(err, "--extract '%.300s'", text);
}

static void extraction_free(struct extraction *extraction)
{
    if (extraction->is_compiled)
        regfree(&extraction->regex);
    free(extraction->metric);
}

bool check_extractions(const struct strings *extractions, struct error *err)
{
    struct name_set metrics = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < extractions->count; i++) {
        struct extraction extraction;
        ok = extraction_parse(&extraction, extractions->items[i], err) &&
             (name_set_add(&metrics, extraction.metric) == i ||
              error_input(err, "--extract names the metric '%.200s' twice", extraction.metric));
        extraction_free(&extraction);
    }
    name_set_free(&metrics);
    return ok;
}

static bool read_match(struct import *import, struct benchmark *benchmark, const struct extraction *extraction,
                       const char *text, regmatch_t found, struct error *err)
{
    struct matched_group group = {text, text + found.rm_so, text + found.rm_eo, extraction->starts_field,
                                  extraction->ends_field};
    struct quantity quantity;
    double value;
    return read_printed_value(&group, extraction->metric, extraction->unit, import->options->decimal_mark, &quantity,
                              &value, err) &&
           import_sample(import, benchmark, &quantity, value, 0, err);
}

static bool is_measured(const struct import *import, const struct benchmark *benchmark, const char *metric)
{
    const struct series *series = benchmark_find_series(benchmark, metric);
    return !import->sink && series && series->observations.count &&
           series->observations.items[series->observations.count - 1].execution == import->measured_execution;
}

static bool read_matches(struct import *import, struct benchmark *benchmark, const struct extraction *extraction,
                         const struct buffer *text, struct error *err)
{
    if (is_measured(import, benchmark, extraction->metric))
        return error_input(err, "benchdb measures a metric of this name itself; choose another name");
    uint64_t earlier_results = import->result_count;
    for (regoff_t at = 0; (size_t)at < text->length;) {
        regmatch_t found[2] = {{at, (regoff_t)text->length}};
        if (regexec(&extraction->regex, text->data, COUNT_OF(found), found, REG_STARTEND) != 0)
            break;
        if (found[1].rm_so >= 0 && !read_match(import, benchmark, extraction, text->data, found[1], err))
            return false;
        at = found[0].rm_eo + (found[0].rm_eo == found[0].rm_so);
    }
    if (!benchmark->primary_metric)
        benchmark->primary_metric = xstrdup(extraction->metric);
    return import->result_count > earlier_results || error_input(err, "nothing matches its expression");
}

static bool read_text(struct input *input, bool drops_prefixes, struct buffer *text, struct error *err)
{
    input_seek(input, (struct input_place){0});
    size_t indent = drops_prefixes ? common_log_indent(input) : 0;
    while (text->length <= TEXT_LIMIT && input_next_line(input)) {
        const char *line = buffer_text(&input->line);
        buffer_printf(text, "%s\n", drops_prefixes ? without_log_prefix(line, indent) : line);
    }
    return input_check(input, err) &&
           (text->length <= TEXT_LIMIT || error_input(err, "the text is over the limit of 256 MiB for --extract"));
}

/* An expression may be about what looks like a log's prefix, so the lines lose theirs only if it finds nothing. */
static bool read_extraction(struct import *import, struct input *input, struct benchmark *benchmark,
                            const struct extraction *extraction, const struct buffer *text, struct error *err)
{
    if (regexec(&extraction->regex, buffer_text(text), 0, NULL, 0) == 0)
        return read_matches(import, benchmark, extraction, text, err);
    struct buffer bare = {0};
    bool ok = read_text(input, true, &bare, err) && read_matches(import, benchmark, extraction, &bare, err);
    buffer_free(&bare);
    return ok;
}

bool extract_values(struct import *import, struct input *input, struct benchmark *benchmark, struct error *err)
{
    const struct strings *extractions = &import->options->extractions;
    struct buffer text = {0};
    bool ok = read_text(input, false, &text, err);
    for (size_t i = 0; ok && i < extractions->count; i++) {
        struct extraction extraction;
        ok = extraction_parse(&extraction, extractions->items[i], err) &&
             (read_extraction(import, input, benchmark, &extraction, &text, err) ||
              error_prefix(err, "--extract %.200s", extraction.metric));
        extraction_free(&extraction);
    }
    buffer_free(&text);
    return ok;
}
