#include "formats/fields.h"

#include <string.h>

static void *resize_field(void *memory, size_t size)
{
    return xrealloc(memory, size, 1);
}

void fields_init(struct fields *fields, char quote)
{
    *fields = (struct fields){0};
    csv_init(&fields->parser, CSV_APPEND_NULL);
    csv_set_quote(&fields->parser, quote);
    csv_set_realloc_func(&fields->parser, resize_field);
    csv_set_blk_size(&fields->parser, 65536);
}

void fields_free(struct fields *fields)
{
    csv_free(&fields->parser);
    buffer_free(&fields->text);
    free(fields->starts.items);
}

void fields_clear(struct fields *fields)
{
    fields->text.length = fields->starts.count = 0;
}

void fields_append(void *field, size_t length, void *fields)
{
    struct fields *self = fields;
    *PUSH(self->starts) = self->text.length;
    if (self->text.length + length >= self->text.capacity)
        buffer_reserve(&self->text, length + 1);
    memcpy(self->text.data + self->text.length, field, length + 1);
    self->text.length += length + 1;
}

void fields_split(struct fields *fields, const char *line, size_t length, char separator)
{
    fields_clear(fields);
    csv_set_delim(&fields->parser, separator);
    csv_parse(&fields->parser, line, length, fields_append, NULL, fields);
    csv_fini(&fields->parser, fields_append, NULL, fields);
}
