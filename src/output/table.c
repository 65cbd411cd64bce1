#include "output/table.h"

#include <csv.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/secrets.h"
#include "output/aligned.h"
#include "output/json.h"

struct table {
    FILE *out;
    enum format format;
    const struct column *columns;
    size_t count;
    struct json json;
    struct aligned *text;
    struct buffer line;
    bool is_on_terminal;
};

static bool is_shown(const struct table *table, size_t column)
{
    return table->columns[column].audience != (format_is_for_people(table->format) ? FOR_PROGRAMS : FOR_PEOPLE);
}

/* A number is spelled into `space`. */
static const char *spell_cell(const struct cell *cell, bool for_people, struct number_text *space)
{
    if (cell->kind == CELL_TEXT)
        return cell->text;
    if (cell->kind == CELL_NULL || (cell->kind != CELL_INTEGER && !isfinite(cell->real)))
        return "";
    if (cell->kind == CELL_INTEGER)
        *space = whole_number(cell->integer);
    else if (for_people && cell->kind == CELL_TIME)
        *space = local_time(cell->real);
    else
        *space = for_people && cell->unit ? scaled_number(cell->real, cell->unit) : exact_number(cell->real);
    return space->text;
}

/* 0 if the text needs quotes. On short fields a loop is several times faster than strcspn. */
static size_t bare_length(const char *text)
{
    static const bool ends_bare[UCHAR_MAX + 1] = {
        ['\0'] = true, ['"'] = true, [','] = true, [';'] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true};
    size_t length = 0;
    while (!ends_bare[(unsigned char)text[length]])
        length++;
    return length && !text[length] && *text != ' ' && text[length - 1] != ' ' ? length : 0;
}

static void add_csv_text(struct buffer *line, const char *text, bool is_masked)
{
    char *safe = is_masked ? NULL : masked_if_secret(text);
    text = safe ? safe : text;
    char *guarded = csv_needs_apostrophe(text) ? xasprintf("'%s", text) : NULL;
    text = guarded ? guarded : text;
    size_t length = bare_length(text);
    if (length) {
        buffer_add(line, text, length);
    } else {
        length = strlen(text);
        size_t room = 2 * length + 2;
        buffer_set_length(line, line->length + csv_write(buffer_reserve(line, room), room, text, length));
    }
    free(guarded);
    free(safe);
}

static void write_line(struct table *table, const struct cell *cells, bool is_header)
{
    struct buffer *line = &table->line;
    bool markdown = table->format == FORMAT_MARKDOWN, first = true;
    buffer_set_length(line, 0);
    for (size_t i = 0; i < table->count; i++) {
        if (!is_shown(table, i))
            continue;
        struct number_text space;
        const char *text = spell_cell(&cells[i], markdown, &space);
        if (markdown) {
            buffer_add_text(line, first ? "| " : " | ");
            add_markdown(line, cells[i].style, text);
        } else {
            if (!first)
                buffer_add_char(line, ',');
            if (cells[i].kind == CELL_TEXT)
                add_csv_text(line, text, table->columns[i].is_masked && !is_header);
            else if (*text)
                buffer_add_text(line, text);
        }
        first = false;
    }
    if (markdown)
        buffer_add_text(line, " |");
    buffer_add_char(line, '\n');
    if (table->is_on_terminal) {
        char *raw = buffer_take(line);
        escape_terminal_lines(line, raw);
        free(raw);
    }
    fwrite_unlocked(line->data, 1, line->length, table->out);
}

static const char *title_of(const struct table *table, const struct column *column)
{
    return column->title && format_is_for_people(table->format) ? column->title : column->name;
}

static void write_header(struct table *table)
{
    struct cell *titles = xcalloc(table->count, sizeof *titles);
    for (size_t i = 0; i < table->count; i++)
        titles[i] = cell_text(title_of(table, &table->columns[i]));
    write_line(table, titles, true);
    free(titles);
    if (table->format != FORMAT_MARKDOWN)
        return;
    for (size_t i = 0; i < table->count; i++) {
        if (is_shown(table, i))
            fputs(table->columns[i].right ? "| ---: " : "| --- ", table->out);
    }
    fputs("|\n", table->out);
}

static void open_text(struct table *table)
{
    table->text = aligned_open(table->out);
    for (size_t i = 0; i < table->count; i++) {
        const struct column *column = &table->columns[i];
        if (is_shown(table, i))
            aligned_add_column(table->text, title_of(table, column), column->right, column->shrinks);
    }
}

static void add_text_row(struct table *table, const struct cell *cells)
{
    for (size_t i = 0; i < table->count; i++) {
        struct number_text space;
        if (is_shown(table, i))
            aligned_add_cell(table->text, spell_cell(&cells[i], true, &space), cells[i].style);
    }
}

struct table *table_open(FILE *out, enum format format, const struct column *columns, size_t count)
{
    struct table *table = xcalloc(1, sizeof *table);
    *table = (struct table){
        .out = out, .format = format, .columns = columns, .count = count, .is_on_terminal = isatty(fileno(out))};
    table->json = (struct json){.out = out, .indented_depth = 1};
    if (format == FORMAT_JSON)
        json_begin_array(&table->json, NULL);
    else if (format == FORMAT_TEXT)
        open_text(table);
    else
        write_header(table);
    return table;
}

void table_add_row(struct table *table, const struct cell *cells)
{
    if (table->format == FORMAT_JSON) {
        json_begin_object(&table->json, NULL);
        json_row(&table->json, table->columns, cells, table->count);
        json_end_object(&table->json);
    } else if (table->format == FORMAT_TEXT) {
        add_text_row(table, cells);
    } else {
        write_line(table, cells, false);
    }
}

void table_close(struct table *table)
{
    if (table->format == FORMAT_JSON)
        json_end_array(&table->json);
    if (table->text)
        aligned_close(table->text);
    buffer_free(&table->line);
    free(table);
}
