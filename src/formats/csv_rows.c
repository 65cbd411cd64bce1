#include "formats/csv_rows.h"

#include "base/number.h"
#include "formats/fields.h"
#include "formats/text.h"

char csv_header_separator(const char *line, const char *const *titles)
{
    char separator = '\0';
    for (; *titles; titles++) {
        line += strspn(line, "\" ");
        if (strncmp(line, *titles, strlen(*titles)) != 0)
            return '\0';
        line += strlen(*titles);
        line += strspn(line, "\" ");
        if (*line ? !strchr(",;\t", *line) : titles[1] != NULL)
            return '\0';
        if (*line)
            separator = *line++;
    }
    return separator;
}

struct csv_file {
    const struct csv_export *export;
    struct input *input;
    struct fields titles, fields;
    struct buffer record;
    char separator; /* 0 before the first header */
};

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
        fields_split(&file->titles, line->data, line->length, file->separator = separator);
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
    if (2 * count <= least || !*field_at(&file->fields, 0)) {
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
    bool ok = export->read(export->context, row, err);
    json_object_put(row);
    return ok;
}

bool csv_read_export(const struct csv_export *export, struct input *input, struct error *err)
{
    struct csv_file file = {export, input, .separator = '\0'};
    fields_init(&file.titles, '"');
    fields_init(&file.fields, '"');
    bool ok = true;
    while (ok && input_next_line(input))
        ok = read_line(&file, err) || input_blame_line(input, err);
    fields_free(&file.titles);
    fields_free(&file.fields);
    buffer_free(&file.record);
    return input_check(input, err) && ok;
}

bool csv_make_number(struct json_object *row, const char *key, struct error *err)
{
    char *text = xstrdup(member_text(row, key)), *comma = text ? strchr(text, ',') : NULL;
    double value;
    if (comma)
        *comma = '.';
    bool is_finite = text && parse_number(text, &value);
    free(text);
    if (is_finite)
        set_member_number(row, key, value);
    return !member(row, key) || is_numeric(member(row, key)) ||
           error_input(err, "the %.80s '%.80s' is not a number", key, member_text(row, key));
}

struct json_object *members_after_prefix(struct json_object *row, const char *prefix)
{
    struct json_object *members = allocated(json_object_new_object());
    FOR_EACH_MEMBER (entry, row) {
        if (after_prefix(entry_key(entry), prefix))
            json_object_object_add(members, entry_key(entry) + strlen(prefix), json_object_get(entry_value(entry)));
    }
    return members;
}
