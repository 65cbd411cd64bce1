#include "formats/perf/csv.h"

#include <stdio.h>

#include "base/number.h"
#include "formats/text.h"

#define UNIT_SEPARATOR '\x1f'

enum { MOST_FIELDS = 256, MOST_NAME_PIECES = 8 };

/* Where the parts of a row are. A part that was split runs from its first field up to the field at its end. */
struct layout {
    size_t scope, scope_end, unit, event, event_end, cgroup_end, end;
};

void perf_csv_init(struct perf_csv *csv, char separator)
{
    *csv = (struct perf_csv){.separator = {separator}};
    fields_init(&csv->fields, 0);
}

void perf_csv_free(struct perf_csv *csv)
{
    fields_free(&csv->fields);
    buffer_free(&csv->narrowed);
}

static char *field(const struct perf_csv *csv, size_t index)
{
    return field_at(&csv->fields, index);
}

static bool separator_is(const struct perf_csv *csv, char c)
{
    return csv->separator[0] == c && !csv->separator[1];
}

static const char *join(struct perf_csv *csv, size_t first, size_t end)
{
    for (size_t i = first + 1; i < end; i++)
        field(csv, i)[-1] = csv->separator[0];
    return first < end ? field(csv, first) : "";
}

/* Reads a number with this suffix, which takes two fields if a decimal comma was split. Returns how many, or 0. */
static size_t read_number(const struct perf_csv *csv, size_t at, const char *suffix, double *value, bool *has_decimals)
{
    const char *text = field(csv, at), *next = field(csv, at + 1);
    size_t whole = count_digits(text);
    if (!whole)
        return 0;
    *has_decimals = text[whole] == '.' || text[whole] == ',';
    if (*has_decimals) {
        size_t length = whole + 1 + count_digits(text + whole + 1);
        return length > whole + 1 && strcmp(text + length, suffix) == 0 && perf_read_decimal(text, length, value);
    }
    size_t decimals = count_digits(next);
    if (!text[whole] && separator_is(csv, ',') && (decimals == 2 || decimals == 6) &&
        !strcmp(next + decimals, suffix)) {
        char joined[64];
        *has_decimals = true;
        return snprintf(joined, sizeof joined, "%s.%.*s", text, (int)decimals, next) < (int)sizeof joined &&
                       parse_number(joined, value)
                   ? 2
                   : 0;
    }
    return !*suffix && !text[whole] && parse_number(text, value);
}

static size_t read_value(const struct perf_csv *csv, size_t at, struct perf_row *row)
{
    const char *text = field(csv, at);
    row->status = SAMPLE_OK;
    if (*text != '<')
        return read_number(csv, at, "", &row->value, &row->has_decimals);
    if (separator_is(csv, ' ')) {
        char marker[32];
        snprintf(marker, sizeof marker, "%.8s %.16s", text, field(csv, at + 1));
        return perf_read_marker(marker, &row->status) ? 2 : 0;
    }
    return perf_read_marker(text, &row->status) == strlen(text);
}

static size_t read_noise(const struct perf_csv *csv, size_t at, struct perf_row *row)
{
    bool has_decimals;
    bool may_be_noise = strchr(field(csv, at), '%') || strchr(field(csv, at + 1), '%');
    return may_be_noise ? read_number(csv, at, "%", &row->noise_pct, &has_decimals) : 0;
}

/* Reads `[noise%] run_ns running_pct`. Returns the field after them, or 0. */
static size_t read_run_times(const struct perf_csv *csv, size_t at, struct perf_row *row)
{
    struct perf_row read = *row;
    at += read_noise(csv, at, &read);
    if (!is_all_digits(field(csv, at)) || !parse_number(field(csv, at), &read.run_ns))
        return 0;
    bool has_decimals = false;
    size_t used = read_number(csv, at + 1, "", &read.running_pct, &has_decimals);
    if (!used || !has_decimals || read.running_pct > 200)
        return 0;
    *row = read;
    return at + 1 + used;
}

static bool may_be_name(const char *text)
{
    return *text && *text != '<' && (!is_digit(*text) || text[strspn(text, "0123456789.,%")]);
}

/* The field after the event that starts at this one, or 0 if its terms never end. */
static size_t find_event_end(const struct perf_csv *csv, size_t at)
{
    const char *slash = strchr(field(csv, at), '/');
    if (slash && !strchr(slash + 1, '/') && !after_prefix(field(csv, at), "mem:") && strchr(",= ", *csv->separator)) {
        do {
            if (++at >= csv->fields.starts.count)
                return 0;
        } while (!strchr(field(csv, at), '/'));
    }
    return at + 1 + (separator_is(csv, ' ') && *field(csv, at + 1) == '[');
}

/* Before Linux 4.1 a row ended with its event, cgroup or noise. So may a line of anything else, hence the caution. */
static bool read_old_ending(const struct perf_csv *csv, struct layout *at, struct perf_row *row)
{
    const char *event = field(csv, at->event);
    bool is_sure = row->status != SAMPLE_OK || perf_is_surely_event(event) || at->event_end > at->event + 1;
    if (!is_sure || (row->status == SAMPLE_OK && csv->has_run_times) || separator_is(csv, ' '))
        return false;
    at->cgroup_end = at->event_end;
    if (at->event_end < csv->fields.starts.count && !is_digit(*field(csv, at->event_end)))
        at->cgroup_end++;
    at->end = at->cgroup_end + read_noise(csv, at->cgroup_end, row);
    return at->end == csv->fields.starts.count;
}

static bool read_from_event(const struct perf_csv *csv, struct layout *at, struct perf_row *row)
{
    if (!may_be_name(field(csv, at->event)) || !(at->event_end = find_event_end(csv, at->event)))
        return false;
    /* Where the separator also occurs in events' names, a cgroup cannot be told from the rest of a name. */
    bool splits_names = !csv->separator[1] && strchr(":/-_.=", *csv->separator);
    size_t most_pieces = splits_names ? MOST_NAME_PIECES : 1;
    for (size_t pieces = 0; at->unit != at->event && pieces <= most_pieces; pieces++) {
        at->cgroup_end = at->event_end + pieces;
        if ((at->end = read_run_times(csv, at->cgroup_end, row))) {
            at->event_end = splits_names ? at->cgroup_end : at->event_end;
            return true;
        }
    }
    return read_old_ending(csv, at, row);
}

static bool read_from_value(const struct perf_csv *csv, size_t value, struct layout *at, struct perf_row *row)
{
    size_t used = read_value(csv, value, row);
    if (!used)
        return false;
    at->unit = value + used;
    at->event = at->unit + 1;
    const char *unit = field(csv, at->unit), *event = field(csv, at->event);
    if (!*unit || perf_is_unit(unit))
        return read_from_event(csv, at, row);
    if (perf_is_surely_event(unit)) /* before Linux 3.14 there was no unit */
        at->event = at->unit;
    else if (!may_be_name(unit) || !(perf_is_surely_event(event) || strchr(event, '/')))
        return false;
    return read_from_event(csv, at, row);
}

static bool read_from_scope(const struct perf_csv *csv, size_t scope, struct layout *at, struct perf_row *row)
{
    at->scope = at->scope_end = scope;
    if (read_from_value(csv, scope, at, row))
        return true;
    /* A thread's name may hold the separator. */
    for (size_t last = scope; last < scope + MOST_NAME_PIECES && last < csv->fields.starts.count; last++) {
        enum perf_scope kind = perf_scope_kind(field(csv, last), strlen(field(csv, last)));
        at->scope_end = last + 1;
        if (kind == PERF_SCOPE_NONE || (last > scope && kind != PERF_SCOPE_THREAD))
            continue;
        bool has_cpu_count = kind == PERF_SCOPE_CPU_SET && is_all_digits(field(csv, last + 1));
        if ((has_cpu_count && read_from_value(csv, last + 2, at, row)) || read_from_value(csv, last + 1, at, row))
            return true;
    }
    return false;
}

static bool read_count(struct perf_csv *csv, struct perf_row *row)
{
    struct layout at;
    const char *first = field(csv, 0);
    size_t timestamp = perf_timestamp_length(first);
    *row = perf_row_empty();
    if (timestamp && !first[timestamp] && read_from_scope(csv, 1, &at, row))
        parse_number(first, &row->interval_s);
    else if (strcmp(first, "summary") == 0 && read_from_scope(csv, 1, &at, row))
        row->is_summary = true;
    else if (!read_from_scope(csv, 0, &at, row))
        return false;
    row->scope = join(csv, at.scope, at.scope_end);
    row->unit = join(csv, at.unit, at.event);
    row->event = join(csv, at.event, at.event_end);
    row->cgroup = join(csv, at.event_end, at.cgroup_end);
    if (row->noise_pct >= 0)
        row->rate = perf_read_rate(field(csv, at.end), field(csv, at.end + 1));
    csv->has_run_times |= row->run_ns >= 0;
    csv->has_metrics |= at.end < csv->fields.starts.count;
    csv->end = row->run_ns >= 0 ? at.end : 0;
    return true;
}

static bool has_damaged_count(const struct perf_csv *csv)
{
    for (size_t i = 2; i < csv->fields.starts.count && !separator_is(csv, ' '); i++) {
        struct perf_row ignored = {0};
        const char *unit = field(csv, i - 1), *name = field(csv, i);
        if ((*unit && !perf_is_unit(unit)) || !may_be_name(name))
            continue;
        bool is_shaped_like_row = i == 2 && csv->has_run_times && is_all_digits(field(csv, 0)) && strpbrk(name, "_./:");
        if ((*field(csv, i - 2) && perf_is_surely_event(name)) || is_shaped_like_row ||
            read_run_times(csv, i + 1, &ignored))
            return true;
    }
    return false;
}

static enum perf_line classify_rest(const struct perf_csv *csv)
{
    if (has_damaged_count(csv))
        return PERF_LINE_DAMAGED;
    const char *first = field(csv, 0);
    size_t timestamp = perf_timestamp_length(first);
    bool has_time = timestamp && !first[timestamp];
    size_t at = has_time || strcmp(first, "summary") == 0;
    enum perf_scope scope = perf_scope_kind(field(csv, at), strlen(field(csv, at)));
    at += scope != PERF_SCOPE_NONE;
    at += scope == PERF_SCOPE_CPU_SET && is_all_digits(field(csv, at));
    if (!*field(csv, at) && csv->fields.starts.count >= at + 4 && !may_be_name(field(csv, at + 1)))
        return PERF_LINE_METRIC;
    bool starts_like_count = has_time && csv->fields.starts.count > at + 2 && !is_digit(*field(csv, at + 1));
    return starts_like_count && !separator_is(csv, ' ') ? PERF_LINE_DAMAGED : PERF_LINE_OTHER;
}

static void split(struct perf_csv *csv, const char *line, size_t length)
{
    for (; length && *line == ' '; length--)
        line++;
    size_t width = strlen(csv->separator);
    if (width == 1) {
        fields_split(&csv->fields, line, length, *csv->separator);
        return;
    }
    const char *end = line + length;
    csv->narrowed.length = 0;
    for (const char *next; (next = memmem(line, end - line, csv->separator, width)); line = next + width) {
        buffer_add(&csv->narrowed, line, next - line);
        buffer_add_char(&csv->narrowed, UNIT_SEPARATOR);
    }
    buffer_add(&csv->narrowed, line, end - line);
    fields_split(&csv->fields, csv->narrowed.data, csv->narrowed.length, UNIT_SEPARATOR);
}

enum perf_line perf_csv_parse(struct perf_csv *csv, const char *line, size_t length, struct perf_row *row)
{
    if (!*csv->separator)
        return PERF_LINE_OTHER;
    csv->end = 0;
    split(csv, line, length);
    if (csv->fields.starts.count < 2 || csv->fields.starts.count > MOST_FIELDS)
        return PERF_LINE_OTHER;
    return read_count(csv, row) ? PERF_LINE_COUNT : classify_rest(csv);
}

bool perf_csv_ends_whole(const struct perf_csv *csv)
{
    static const char *const endings[] = {"sec",        "utilized", "Hz",       "per cycle", "per insn",   "idle",
                                          "branches",   "refs",     "accesses", "hits",      "_second",    "_per_cycle",
                                          "_frequency", "_rate",    "_bound",   "retiring",  "speculation"};
    size_t count = csv->fields.starts.count;
    const char *last = field(csv, count - 1), *mark = strpbrk(last, ".,");
    if (csv->end == count)
        return !csv->has_metrics && strlen(mark ? mark + 1 : last) == 2;
    if (!*last)
        return csv->end && count >= csv->end + 2 && !*field(csv, count - 2);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *last_word = separator_is(csv, ' ') ? strrchr(endings[i], ' ') : NULL;
        if (has_suffix(last, last_word ? last_word + 1 : endings[i]))
            return csv->end || !*field(csv, count - 3);
    }
    return false;
}

static bool try_separator(struct perf_csv *csv, const char *separator, size_t width, const char *line, size_t length,
                          struct perf_row *row)
{
    char known[sizeof csv->separator];
    if (width >= sizeof known || !memmem(line, length, separator, width))
        return false;
    memcpy(known, csv->separator, sizeof known);
    memcpy(csv->separator, separator, width);
    csv->separator[width] = '\0';
    if (perf_csv_parse(csv, line, length, row) == PERF_LINE_COUNT)
        return true;
    memcpy(csv->separator, known, sizeof known);
    return false;
}

bool perf_csv_find_separator(struct perf_csv *csv, const char *line, size_t length, struct perf_row *row)
{
    for (const char *usual = ",;\t"; *usual; usual++) {
        if (try_separator(csv, usual, 1, line, length, row))
            return true;
    }
    /* Any other is what stands between the run time and the running share. */
    int tries = 0;
    for (const char *at = line + strcspn(line, "0123456789"); *at && tries < MOST_NAME_PIECES;) {
        const char *separator = at + count_digits(at);
        at = separator + strcspn(separator, "0123456789");
        const char *mark = at + count_digits(at);
        if ((*mark != '.' && *mark != ',') || mark - at > 3 || count_digits(mark + 1) != 2)
            continue;
        if (try_separator(csv, separator, at - separator, line, length, row))
            return true;
        tries++;
    }
    return false;
}
