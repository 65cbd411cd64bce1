#include "formats/table/records.h"

#include "base/escape.h"
#include "formats/text.h"

enum { LAST_HEADER_LINE = 50 };

static const char *const column_names[COLUMN_COUNT] = {
    "benchmark", "value",      "metric",      "unit",   "direction",    "run",        "time",
    "commit",    "branch",     "machine",     "run_id", "execution_id", "repetition", "observation",
    "scope",     "interval_s", "running_pct", "status", "in_stats"};

/* Used where the column's own name is missing. */
static const struct {
    const char *title;
    enum table_column column;
} synonyms[] = {{"name", COLUMN_BENCHMARK}, {"units", COLUMN_UNIT},        {"date", COLUMN_TIME},
                {"timestamp", COLUMN_TIME}, {"git_commit", COLUMN_COMMIT}, {"git_branch", COLUMN_BRANCH}};

void table_header_free(struct table_header *header)
{
    free(header->value_unit);
    strings_free(&header->unknown);
    strings_free(&header->titles);
}

static bool is_title(const char *title, const char *name)
{
    for (; *title && *name; title++, name++) {
        if ((*title | 0x20) != (*name | 0x20) && !(*name == '_' && strchr(" -", *title)))
            return false;
    }
    return !*title && !*name;
}

void table_make_brackets_plain(char *title)
{
    static const char *const wide[] = {"（", "）", "［", "］", "【", "】", NULL};
    char *kept = title;
    for (const char *c = title; *c;) {
        size_t i = 0;
        while (wide[i] && !after_prefix(c, wide[i]))
            i++;
        *kept++ = *(wide[i] ? &"()[][]"[i] : c);
        c += wide[i] ? strlen(wide[i]) : 1;
    }
    *kept = '\0';
}

static void place_title(struct table_header *header, size_t index, char *title)
{
    table_make_brackets_plain(title);
    char *bracket = strpbrk(title, "([");
    if (bracket && strncasecmp(title, "value", 5) == 0 && bracket == skip_blanks(title + 5) && strpbrk(bracket, ")]")) {
        *strpbrk(bracket, ")]") = '\0';
        title[5] = '\0';
        replace_text(&header->value_unit, bracket + 1);
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (!is_title(title, column_names[column]))
            continue;
        if (header->index[column] != NAME_ABSENT)
            header->repeated = column_names[column];
        header->index[column] = index;
    }
}

static bool is_placed(const struct table_header *header, size_t index)
{
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (header->index[column] == index)
            return true;
    }
    return false;
}

static void read_titles(struct fields *fields, struct table_header *header)
{
    header->width = fields->starts.count;
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        header->index[column] = NAME_ABSENT;
    for (size_t i = 0; i < header->width; i++) {
        make_spaces_plain(field_at(fields, i));
        char *title = trim(field_at(fields, i));
        strings_add(&header->titles, title);
        place_title(header, i, title + strspn(title, "# "));
    }
    for (size_t i = 0; i < header->width; i++) {
        const char *title = header->titles.items[i];
        for (size_t s = 0; s < COUNT_OF(synonyms); s++) {
            if (!table_has(header, synonyms[s].column) && is_title(title, synonyms[s].title))
                header->index[synonyms[s].column] = i;
        }
        if (*title && !is_placed(header, i))
            strings_add(&header->unknown, title);
    }
}

static bool is_header(struct table_header *header, size_t number, bool is_wide)
{
    header->first_value = header->index[COLUMN_VALUE];
    if (!is_wide)
        return table_has(header, COLUMN_VALUE) && (table_has(header, COLUMN_BENCHMARK) || number == 1);
    if (!table_has(header, COLUMN_BENCHMARK) || table_has(header, COLUMN_METRIC))
        return false;
    header->first_value = header->index[COLUMN_TIME];
    for (size_t i = header->width; i--;) {
        if (*header->titles.items[i] && !is_placed(header, i))
            header->first_value = i;
    }
    return header->first_value != NAME_ABSENT;
}

bool table_header_parse(const char *line, size_t number, bool is_wide, struct table_header *header)
{
    if (number > LAST_HEADER_LINE || !(is_wide || strcasestr(line, "value")))
        return false;
    struct fields fields;
    bool is_found = false;
    fields_init(&fields, '"');
    for (const char *separator = ",;\t|"; *separator && !is_found; separator++) {
        *header = (struct table_header){.separator = *separator};
        fields_split(&fields, line, strlen(line), *separator);
        read_titles(&fields, header);
        is_found = is_header(header, number, is_wide);
        if (!is_found)
            table_header_free(header);
    }
    fields_free(&fields);
    return is_found;
}

const char *table_cell(const struct fields *fields, size_t index)
{
    char *cell = field_at(fields, index);
    const unsigned char *end = (unsigned char *)cell;
    while (*end > ' ' && *end < 0x80)
        end++;
    if (!*end) /* most have nothing to tidy */
        return cell;
    make_spaces_plain(cell);
    return trim(cell);
}

const char *table_unit_after(const char *number_end)
{
    const char *rest = skip_blanks(number_end), *spread = *rest ? after_prefix(rest, "±") : NULL;
    size_t length = spread ? number_length(spread = skip_blanks(spread)) : 0;
    return length ? skip_blanks(spread + length) : rest;
}

bool table_is_gap(const char *cell)
{
    static const char *const marks[] = {"", "-", "n/a", "na", "#n/a", NULL};
    return !is_digit(*cell) && name_index(marks, cell, -1) >= 0;
}

struct records {
    struct fields fields; /* first, for fields_append */
    const struct table_header *header;
    table_row_reader *read;
    void *context;
    struct error *err;
    size_t size; /* of the record so far */
    bool ok;
};

/* Markdown's "|---|:-:|" and Org's "|---+---|". */
static bool is_ruler(const struct fields *fields)
{
    for (size_t i = 0; i < fields->starts.count; i++) {
        if (field_at(fields, i)[strspn(field_at(fields, i), "-:+" BLANKS)])
            return false;
    }
    return true;
}

static bool is_skipped(const struct records *records)
{
    const struct fields *fields = &records->fields;
    if (records->header->separator == '|' && is_ruler(fields))
        return true;
    size_t filled = 0;
    for (size_t i = 0; i < fields->starts.count; i++)
        filled += *skip_blanks(field_at(fields, i)) != '\0';
    size_t value = records->header->first_value;
    bool repeats_header = strcmp(field_at(fields, value), records->header->titles.items[value]) == 0;
    bool is_remark = *field_at(fields, 0) == '#' || after_prefix(field_at(fields, 0), "```");
    return !filled || repeats_header ||
           (is_remark && (filled == 1 || field_at(fields, 0)[1] == ' ') && !is_digit(*field_at(fields, value)));
}

static bool read_record(struct records *records, bool is_unended)
{
    const struct table_header *header = records->header;
    struct fields *fields = &records->fields;
    if (is_skipped(records))
        return true;
    if (is_unended && fields->starts.count < header->width)
        return error_cut_off(records->err);
    for (size_t i = header->first_value + 1; i < fields->starts.count; i++) {
        if (*field_at(fields, i) && (i >= header->width || !*header->titles.items[i]))
            return error_input(records->err,
                               "'%.80s' is under no title: the row has more fields than the header; quote "
                               "a name or a number that has the separator in it",
                               field_at(fields, i));
    }
    const char *cells[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = field_at(fields, header->index[column]);
        /* In an exported table every character is meant. */
        if (*cell && !table_has(header, COLUMN_OBSERVATION))
            cell = table_cell(fields, header->index[column]);
        cells[column] = cell + (*cell == '\'' && csv_needs_apostrophe(cell + 1));
    }
    return records->read(records->context, cells, fields, records->err);
}

static void end_record(int terminator, void *context)
{
    struct records *records = context;
    records->ok = records->ok && read_record(records, terminator < 0);
    records->size = 0;
    fields_clear(&records->fields);
}

static bool parse_piece(struct records *records, const char *bytes, size_t length)
{
    if (memchr(bytes, '\0', length))
        return error_input(records->err, "a NUL byte: this is binary data, not text");
    if ((records->size += length) > LINE_LIMIT + 1)
        return error_input(records->err, "longer than the limit of 1 MiB for a line; is a quote left open?");
    csv_parse(&records->fields.parser, bytes, length, fields_append, end_record, records);
    return records->ok;
}

bool table_read_rows(struct input *input, const struct table_header *header, struct table_rows *rows,
                     table_row_reader *read, void *context, struct error *err)
{
    struct records records = {.header = header, .read = read, .context = context, .err = err, .ok = true};
    struct csv_parser *parser = &records.fields.parser;
    fields_init(&records.fields, '"');
    csv_set_delim(parser, header->separator);
    csv_set_opts(parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    const char *bytes;
    input_seek(input, rows->start);
    for (size_t available;
         records.ok && input_tell(input).offset < rows->end && (available = input_peek(input, &bytes));) {
        size_t length = strcspn(bytes, "\r\n");
        length += length < available;
        if (!records.size)
            rows->start = input_tell(input);
        records.ok = parse_piece(&records, bytes, length);
        input_skip(input, length);
    }
    csv_set_opts(parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (records.ok && csv_fini(parser, fields_append, end_record, &records) != 0)
        records.ok = error_input(err, "a quote is never closed, or the file is cut off");
    fields_free(&records.fields);
    if (!records.ok && err->status == EXIT_BAD_INPUT)
        error_add_context(err, "line %zu", rows->start.line + 1);
    return input_check(input, err) && records.ok;
}
