#include "formats/csv_rows.h"

#include <ctype.h>

#include "base/number.h"
#include "formats/fields.h"
#include "formats/table/total.h"
#include "formats/text.h"

char csv_header_separator(const char *line, const char *const *titles)
{
    unsigned found = 0, count = 0;
    char separator = '\0';
    /* Every line of every file comes here, and most leave at their first number. */
    for (const char *at = line; !is_digit(*at); at++) {
        at += strspn(at, "\" ");
        size_t length = strcspn(at, ",;\t"), bare = length;
        while (bare && (at[bare - 1] == '"' || at[bare - 1] == ' '))
            bare--;
        for (count = 0; titles[count]; count++) {
            if ((*at | 0x20) == (*titles[count] | 0x20) && !strncasecmp(at, titles[count], bare) &&
                !titles[count][bare])
                found |= 1u << count;
        }
        at += length;
        if (!separator)
            separator = *at;
        if (found + 1 == 1u << count)
            return separator;
        if (!*at)
            break;
    }
    return '\0';
}

struct csv_file {
    struct import *import;
    const struct csv_export *export;
    struct input *input;
    struct fields titles, fields;
    struct buffer record;
    char separator; /* 0 before the first header */
    size_t name_index;
    ARRAY(struct column_sum) sums; /* for each of the export's own titles */
};

static void read_titles(struct csv_file *file)
{
    const char *const *own = file->export->titles;
    bool was_recased = false;
    fields_split(&file->titles, file->input->line.data, file->input->line.length, file->separator);
    for (size_t i = 0; i < file->titles.starts.count; i++) {
        const char *title = trim(field_at(&file->titles, i));
        int known = name_index(own, title, -1);
        was_recased |= known >= 0 && !same_text(title, own[known]);
        file->name_index = known == 0 ? i : file->name_index;
    }
    for (size_t i = 0; was_recased && i < file->titles.starts.count; i++) {
        char *title = trim(field_at(&file->titles, i));
        int known = name_index(own, title, -1);
        for (size_t c = 0; title[c]; c++)
            title[c] = (char)(known >= 0 ? own[known][c] : tolower((unsigned char)title[c]));
    }
    for (file->sums.count = 0; own[file->sums.count];)
        *PUSH(file->sums) = (struct column_sum){0};
}

/* A tool writes no groups of digits, so a comma is the decimal mark. */
static bool read_number(const char *given, double *value)
{
    char *text = xstrdup(given), *comma = text ? strchr(text, ',') : NULL;
    if (comma)
        *comma = '.';
    bool is_finite = text && parse_number(text, value);
    free(text);
    return is_finite;
}

/* Adds any other row to the sums. */
static bool is_total(struct csv_file *file, struct json_object *row)
{
    bool has_the_name = is_name_of_total(field_at(&file->fields, file->name_index));
    for (size_t i = 1; i < file->sums.count; i++) {
        struct column_sum *column = &file->sums.items[i];
        double value;
        if (!read_number(member_text(row, file->export->titles[i]), &value))
            continue;
        if (has_the_name && column_adds_up_to(column, value)) {
            import_note(file->import, TOTAL_NOTE);
            return true;
        }
        column->sum += value;
        column->rows++;
    }
    return false;
}

static bool has_open_quote(const char *text)
{
    bool is_open = false;
    for (; (text = strchr(text, '"')); text++)
        is_open = !is_open;
    return is_open;
}

/* A quoted field may have line breaks. */
static bool split_record(struct csv_file *file, struct error *err)
{
    struct buffer *record = &file->record, *line = &file->input->line;
    buffer_set_length(record, 0);
    buffer_add_text(record, line->data);
    for (bool is_open = *record->data == '"' && has_open_quote(record->data); is_open;
         is_open ^= has_open_quote(line->data)) {
        if (record->length > LINE_LIMIT || !input_next_line(file->input))
            return error_input(err, "a quote is never closed, or the file is cut off");
        buffer_printf(record, "\n%s", line->data);
    }
    fields_split(&file->fields, record->data, record->length, file->separator);
    return true;
}

static bool read_line(struct csv_file *file, struct error *err)
{
    const struct csv_export *export = file->export;
    const struct buffer *line = &file->input->line;
    char separator = csv_header_separator(line->data, export->titles);
    if (separator) {
        file->separator = separator;
        read_titles(file);
        return true;
    }
    if (file->separator && !split_record(file, err))
        return false;
    size_t width = file->titles.starts.count, count = file->fields.starts.count;
    while (count > width && !*field_at(&file->fields, count - 1))
        count--;
    if (file->input->line_is_unended && count < width && (count > 1 || *line->data == '"'))
        return error_cut_off(err);
    size_t least = export->least_fields && export->least_fields < width ? export->least_fields : width;
    if (2 * count <= least || !*field_at(&file->fields, file->name_index)) {
        if (export->other)
            export->other(export->context, line->data);
        return true;
    }
    if (count < least || count > width)
        return error_input(err, "this row has %zu fields, and the header has %zu", count, width);
    struct json_object *row = allocated(json_object_new_object());
    for (size_t i = 0; i < width; i++) {
        char *title = trim(field_at(&file->titles, i));
        if (*field_at(&file->fields, i))
            set_member_text(row, title, field_at(&file->fields, i));
    }
    bool ok = is_total(file, row) || export->read(export->context, row, err);
    json_object_put(row);
    return ok;
}

bool csv_read_export(struct import *import, const struct csv_export *export, struct input *input, struct error *err)
{
    struct csv_file file = {import, export, input, .separator = '\0'};
    fields_init(&file.titles, '"');
    fields_init(&file.fields, '"');
    bool ok = true;
    while (ok && input_next_line(input))
        ok = read_line(&file, err) || input_blame_line(input, err);
    fields_free(&file.titles);
    fields_free(&file.fields);
    buffer_free(&file.record);
    free(file.sums.items);
    return input_check(input, err) && ok;
}

bool csv_make_number(struct json_object *row, const char *key, struct error *err)
{
    double value;
    if (read_number(member_text(row, key), &value))
        set_member_number(row, key, value);
    return !member(row, key) || is_numeric(member(row, key)) ||
           error_input(err, "the %.80s '%.80s' is not a number", key, member_text(row, key));
}

struct json_object *members_after_prefix(struct json_object *row, const char *prefix)
{
    struct json_object *members = allocated(json_object_new_object());
    FOR_EACH_MEMBER (entry, row) {
        if (strncasecmp(entry_key(entry), prefix, strlen(prefix)) == 0)
            json_object_object_add(members, entry_key(entry) + strlen(prefix), json_object_get(entry_value(entry)));
    }
    return members;
}
