#include "output/json.h"

#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/number.h"
#include "base/secrets.h"

enum { PENDING_BYTES = 64 << 10 };

static void write_pending(struct json *json)
{
    fwrite(json->pending.data, 1, json->pending.length, json->out);
    buffer_set_length(&json->pending, 0);
}

static void break_line(struct json *json, int depth)
{
    buffer_add_char(&json->pending, '\n');
    for (int i = 0; i < depth; i++)
        buffer_add_text(&json->pending, "  ");
}

static void begin_member(struct json *json, const char *key)
{
    if (json->pending.length > PENDING_BYTES)
        write_pending(json);
    if (json->has_member)
        buffer_add_char(&json->pending, ',');
    if (json->depth && json->depth <= json->indented_depth)
        break_line(json, json->depth);
    else if (json->has_member && json->indented_depth)
        buffer_add_char(&json->pending, ' ');
    json->has_member = true;
    if (key) {
        escape_json(&json->pending, key, strlen(key));
        buffer_add(&json->pending, ": ", json->indented_depth ? 2 : 1);
    }
}

static void add_literal(struct json *json, const char *key, const char *literal)
{
    begin_member(json, key);
    buffer_add_text(&json->pending, literal);
}

static void begin_container(struct json *json, const char *key, const char *bracket)
{
    add_literal(json, key, bracket);
    json->depth++;
    json->has_member = false;
}

static void end_container(struct json *json, char bracket)
{
    if (json->has_member && json->depth <= json->indented_depth)
        break_line(json, json->depth - 1);
    buffer_add_char(&json->pending, bracket);
    json->has_member = --json->depth > 0;
    if (!json->depth) {
        buffer_add_char(&json->pending, '\n');
        write_pending(json);
        buffer_free(&json->pending);
    }
}

void json_begin_object(struct json *json, const char *key)
{
    begin_container(json, key, "{");
}

void json_end_object(struct json *json)
{
    end_container(json, '}');
}

void json_begin_array(struct json *json, const char *key)
{
    begin_container(json, key, "[");
}

void json_end_array(struct json *json)
{
    end_container(json, ']');
}

static void add_masked(struct buffer *out, const char *text)
{
    char *safe = masked_if_secret(text);
    escape_json(out, safe ? safe : text, strlen(safe ? safe : text));
    free(safe);
}

void json_text(struct json *json, const char *key, const char *text)
{
    add_literal(json, key, text ? "" : "null");
    if (text)
        add_masked(&json->pending, text);
}

void json_number(struct json *json, const char *key, double value)
{
    add_literal(json, key, isfinite(value) ? exact_number(value).text : "null");
}

void json_integer(struct json *json, const char *key, int64_t value)
{
    add_literal(json, key, whole_number(value).text);
}

void json_boolean(struct json *json, const char *key, bool value)
{
    add_literal(json, key, value ? "true" : "false");
}

void json_cell(struct json *json, const char *key, const struct cell *cell)
{
    if (cell->kind == CELL_INTEGER)
        json_integer(json, key, cell->integer);
    else if (cell->kind == CELL_REAL || cell->kind == CELL_TIME)
        json_number(json, key, cell->real);
    else
        json_text(json, key, cell->kind == CELL_TEXT ? cell->text : NULL);
}

void json_row(struct json *json, const struct column *columns, const struct cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (columns[i].audience != FOR_PEOPLE)
            json_cell(json, columns[i].name, &cells[i]);
    }
}
