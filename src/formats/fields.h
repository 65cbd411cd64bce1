/* fields.h: the fields of a CSV record, gathered from libcsv. */
#ifndef BENCHDB_FORMATS_FIELDS_H
#define BENCHDB_FORMATS_FIELDS_H

#include <csv.h>

#include "base/buffer.h"
#include "base/memory.h"

/* Start with fields_init; release with fields_free. */
struct fields {
    struct csv_parser parser;
    struct buffer text; /* the fields in order, each ended by a NUL */
    ARRAY(size_t) starts;
};

/* `quote` is 0 for text that is never quoted. */
void fields_init(struct fields *fields, char quote);
void fields_free(struct fields *fields);
void fields_clear(struct fields *fields);
/* libcsv's field callback; its context starts with a struct fields. */
void fields_append(void *field, size_t length, void *fields);
/* Replaces the fields with those of one line. */
void fields_split(struct fields *fields, const char *line, size_t length, char separator);

/* "" past the last field. */
static inline char *field_at(const struct fields *fields, size_t index)
{
    static char none[8]; /* one byte would do, but for GCC's warnings about comparing it */
    return index < fields->starts.count ? fields->text.data + fields->starts.items[index] : none;
}

#endif
