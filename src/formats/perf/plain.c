#include "formats/perf/plain.h"

#include <math.h>

#include "base/number.h"

enum { WIDE_REMARK = 39 }; /* from "#" to the noise; it was 36 before Linux 6.2 */

#define DECIMAL_CHARACTERS "0123456789.,"

void perf_plain_free(struct perf_plain *plain)
{
    buffer_free(&plain->scope);
    buffer_free(&plain->number);
    buffer_free(&plain->names);
    buffer_free(&plain->event);
    words_free(&plain->words);
}

static const char *copy_into(struct buffer *buffer, const char *text, size_t length)
{
    buffer->length = 0;
    buffer_add(buffer, text, length);
    return buffer_text(buffer);
}

/* Returns what follows the number, or NULL. */
static const char *read_decimal(const char *text, double *value)
{
    size_t length = strspn(text, DECIMAL_CHARACTERS);
    return perf_read_decimal(text, length, value) ? text + length : NULL;
}

/* perf prints a count with 0, 2 or 6 decimals and never 3, so "6.227" is 6227 in every locale. */
static const char *read_value(struct perf_plain *plain, const char *text, struct perf_row *row)
{
    size_t marker = perf_read_marker(text, &row->status);
    if (marker || !is_digit(*text))
        return marker ? text + marker : NULL;
    const char *end = text + count_digits(text);
    char mark = '.';
    for (size_t separator; (separator = group_separator_length(end)) && is_digit(end[separator]);) {
        size_t digits = count_digits(end + separator);
        if (*end == ' ' && digits != 3)
            break;
        row->has_decimals = (*end == '.' || *end == ',') && digits != 3 && digits != 4;
        if (*end == '.' || *end == ',')
            mark = (char)(row->has_decimals == (*end == '.') ? '.' : ',');
        end += separator + digits;
    }
    return parse_grouped_number(copy_into(&plain->number, text, end - text), mark, &row->value) ? end : NULL;
}

/* Reads "( +- 0.20% )", and "(83.33%)" or an old perf's "[83.33%]". */
static void read_percentages(const char *text, struct perf_row *row)
{
    for (; (text = strpbrk(text, "([")); text++) {
        const char *inside = skip_blanks(text + 1), *noise = after_prefix(inside, "+-");
        const char *scaled = after_prefix(inside, "scaled from");
        double value;
        const char *end = read_decimal(skip_blanks(noise ? noise : scaled ? scaled : inside), &value);
        if (end && *end == '%')
            *(noise ? &row->noise_pct : &row->running_pct) = value;
    }
}

static bool read_names(struct perf_plain *plain, const char *text, struct perf_row *row)
{
    bool is_close = !strchr(BLANKS, text[1]);
    const char *end = text;
    while (*end && !(strchr(BLANKS, end[-1]) &&
                     (*end == '#' || *end == '(' || (*end == '[' && (end[1] == ' ' || is_digit(end[1]))))))
        end++;
    words_split(&plain->words, copy_into(&plain->names, text, end - text));
    char **word = plain->words.items;
    size_t count = plain->words.count, at = 0;
    if (count > 1 && (perf_is_unit(word[0]) || (is_close && !perf_is_surely_event(word[0]) && !strchr("[/", *word[1]))))
        row->unit = word[at++];
    if (at == count || !word[at][strspn(word[at], DECIMAL_CHARACTERS "%")] || perf_is_unit(word[at]))
        return false;
    row->event = word[at++];
    if (at < count && *word[at] == '[') {
        plain->event.length = 0;
        buffer_printf(&plain->event, "%s %s", row->event, word[at++]);
        row->event = plain->event.data;
    }
    if (at < count)
        row->cgroup = word[at++];
    if (after_prefix(end, "(msec)"))
        row->unit = "msec";
    read_percentages(end, row);
    const char *remark = row->noise_pct >= 0 ? strchr(end, '#') : NULL;
    if (remark) {
        const char *figure = skip_blanks(remark + 1);
        row->rate = perf_read_rate(figure, skip_blanks(figure + strcspn(figure, BLANKS)));
        row->rate.is_in_wide_column = strcspn(remark, "(") == WIDE_REMARK;
    }
    return at == count;
}

static bool read_count(struct perf_plain *plain, const char *text, struct perf_row *row)
{
    row->status = SAMPLE_OK;
    row->has_decimals = false;
    row->unit = row->cgroup = "";
    const char *end = read_value(plain, text, row);
    if (!end || (*end != ' ' && *end != '\t') || !read_names(plain, end, row))
        return false;
    /* These always have decimals, so here "1.234" could be either. */
    bool needs_decimals = !strcmp(row->unit, "msec") || !strcmp(row->unit, "Joules") || !strcmp(row->unit, "MiB");
    return row->status != SAMPLE_OK || row->has_decimals || !needs_decimals || is_all_digits(plain->number.data);
}

static bool read_scoped_count(struct perf_plain *plain, const char *text, struct perf_row *row)
{
    /* A thread's name has up to 15 characters, and may have spaces. */
    for (const char *word = text; *word && word - text <= 16;) {
        const char *end = word + strcspn(word, BLANKS);
        enum perf_scope kind = perf_scope_kind(text, end - text);
        word = skip_blanks(end);
        if (kind == PERF_SCOPE_NONE)
            continue;
        row->scope = copy_into(&plain->scope, text, end - text);
        const char *after_cpus = word + count_digits(word);
        bool has_cpus = kind == PERF_SCOPE_CPU_SET && after_cpus > word && strchr(BLANKS, *after_cpus);
        if ((has_cpus && read_count(plain, skip_blanks(after_cpus), row)) || read_count(plain, word, row))
            return true;
    }
    row->scope = "";
    return read_count(plain, text, row);
}

static bool names_an_event(struct perf_plain *plain, const char *line)
{
    words_split(&plain->words, line);
    for (size_t i = 1; i < plain->words.count; i++) {
        const char *before = plain->words.items[i - 1];
        if ((perf_is_unit(before) || strpbrk(before, "0123456789>")) && perf_is_surely_event(plain->words.items[i]))
            return true;
    }
    return false;
}

static bool is_surely_row(const struct perf_plain *plain, const char *line, const struct perf_row *row)
{
    const char *names = plain->names.data;
    bool is_aligned = after_prefix(names, "   ") || perf_is_unit(row->unit);
    bool has_remark = strstr(line, "  # ") || !isnan(row->running_pct) || !isnan(row->noise_pct);
    if (row->status != SAMPLE_OK || (row->interval_s > 0 && is_aligned))
        return true;
    return is_aligned && (perf_is_surely_event(row->event) ? has_remark || *line == ' ' || *row->scope
                                                           : has_remark && strpbrk(row->event, "_.-"));
}

/* "42 files done", from a workload's child that is still printing. */
static bool is_sentence(const struct perf_plain *plain, const char *line, const struct perf_row *row)
{
    return plain->has_indented_rows && is_digit(*line) && !strstr(line, "  ") && !perf_is_surely_event(row->event);
}

/* `text` is what follows the time. */
static enum perf_line classify_rest(struct perf_plain *plain, const char *line, const char *text, struct perf_row *row)
{
    row->noise_pct = row->running_pct = NAN;
    size_t word = strcspn(text, BLANKS);
    enum perf_scope scope = perf_scope_kind(text, word);
    if (scope != PERF_SCOPE_NONE)
        text = skip_blanks(text + word);
    if (scope == PERF_SCOPE_CPU_SET)
        text = skip_blanks(text + count_digits(text));
    const char *remark = strchr(text, '#');
    if (remark != text && (is_digit(*text) || *text == '<') && (*line == ' ' || remark || scope || row->interval_s > 0))
        return PERF_LINE_DAMAGED;
    if (remark != text && names_an_event(plain, copy_into(&plain->names, text, strcspn(text, "#"))))
        return PERF_LINE_DAMAGED;
    if (remark == text || *text == '(')
        read_percentages(text, row);
    return (remark && remark > line) || !isnan(row->running_pct) ? PERF_LINE_METRIC : PERF_LINE_OTHER;
}

enum perf_line perf_plain_parse(struct perf_plain *plain, const char *line, bool in_block, struct perf_row *row)
{
    const char *text = skip_blanks(line);
    size_t timestamp = perf_timestamp_length(text);
    *row = perf_row_empty();
    if (timestamp && (text[timestamp] == ' ' || text[timestamp] == '\t')) {
        perf_read_decimal(text, timestamp, &row->interval_s);
        text = skip_blanks(text + timestamp);
    }
    if (read_scoped_count(plain, text, row)) {
        bool is_count = is_surely_row(plain, line, row) || (in_block && !is_sentence(plain, line, row));
        plain->has_indented_rows |= is_count && *line == ' ';
        return is_count ? PERF_LINE_COUNT : PERF_LINE_OTHER;
    }
    return in_block ? classify_rest(plain, line, text, row) : PERF_LINE_OTHER;
}

bool perf_plain_heading(const char *text, struct perf_heading *heading)
{
    const char *open = strchr(text, '\''), *close = strrchr(text, '\'');
    if (open == close)
        return false;
    *heading = (struct perf_heading){0};
    const char *end = skip_blanks(close + 1);
    if (*end == '(' && count_digits(end + 1) < 10 && after_prefix(end + 1 + count_digits(end + 1), " runs)")) {
        heading->runs = strtol(end + 1, NULL, 10);
        end = strchr(end, ')') + 1;
    }
    if (*end != ':' || *skip_blanks(end + 1))
        return false;
    heading->subject = open == text ? xstrndup(open + 1, close - open - 1) : xstrndup(text, close + 1 - text);
    heading->is_system_wide = strcmp(heading->subject, "system wide") == 0 || after_prefix(heading->subject, "CPU(s) ");
    heading->is_command = open == text && !heading->is_system_wide;
    return true;
}

bool perf_plain_footer(const char *line, struct perf_time *time)
{
    const char *text = read_decimal(skip_blanks(line), &time->seconds);
    time->standard_error = NAN;
    if (text && after_prefix(skip_blanks(text), "+-"))
        text = read_decimal(skip_blanks(skip_blanks(text) + 2), &time->standard_error);
    if (!text || !(text = after_prefix(skip_blanks(text), "seconds ")))
        return false;
    time->metric = after_prefix(text, "time elapsed") ? &metric_wall_time
                   : after_prefix(text, "user")       ? &metric_user_time
                   : after_prefix(text, "sys")        ? &metric_system_time
                                                      : NULL;
    struct perf_row percentages = perf_row_empty();
    read_percentages(text, &percentages);
    if (!isnan(percentages.noise_pct) && !(time->standard_error / time->seconds > 0))
        time->standard_error = percentages.noise_pct / 100 * time->seconds;
    return time->metric != NULL;
}

bool perf_plain_table_line(const char *line, double *seconds)
{
    const char *text = read_decimal(skip_blanks(line), seconds);
    return text && (after_prefix(text, " (+") || after_prefix(text, " (-")) && is_digit(text[3]);
}
