/* records.h: the rows of a table as people save it, under the header that names its columns. */
#ifndef BENCHDB_FORMATS_TABLE_RECORDS_H
#define BENCHDB_FORMATS_TABLE_RECORDS_H

#include "base/names.h"
#include "formats/fields.h"
#include "formats/input.h"

enum table_column {
    COLUMN_BENCHMARK,
    COLUMN_VALUE,
    COLUMN_METRIC,
    COLUMN_UNIT,
    COLUMN_DIRECTION,
    COLUMN_RUN,
    COLUMN_TIME,
    COLUMN_COMMIT,
    COLUMN_BRANCH,
    COLUMN_MACHINE,
    /* Those of `export samples`. */
    COLUMN_RUN_ID,
    COLUMN_EXECUTION_ID,
    COLUMN_REPETITION,
    COLUMN_OBSERVATION,
    COLUMN_SCOPE,
    COLUMN_INTERVAL,
    COLUMN_RUNNING_PCT,
    COLUMN_STATUS,
    COLUMN_IN_STATS,
    COLUMN_COUNT
};

/* Release with table_header_free. */
struct table_header {
    char separator;
    size_t width;
    size_t index[COLUMN_COUNT]; /* NAME_ABSENT for a column that is not there */
    char *value_unit;           /* from a title such as "value (ms)", or NULL */
    struct strings unknown;     /* the titles of the other columns */
    struct strings titles;
    size_t first_value;   /* the column value or, in a wide table, the first that may hold a metric */
    const char *repeated; /* the name of a column that is there twice, or NULL */
};

/* Whether this line, the file's `number`th, is a table's header. If not, there is nothing to release. A wide one has no
 * column value. */
bool table_header_parse(const char *line, size_t number, bool is_wide, struct table_header *header);
void table_header_free(struct table_header *header);

static inline bool table_has(const struct table_header *header, enum table_column column)
{
    return header->index[column] != NAME_ABSENT;
}

/* Turns full-width brackets into plain ones, in place. */
void table_make_brackets_plain(char *title);
/* A field without the blanks around it. */
const char *table_cell(const struct fields *fields, size_t index);
/* What follows a cell's number, past any spread: the "ms" of " ms" and of " ± 0.3 ms". */
const char *table_unit_after(const char *number_end);
/* Whether the cell is empty, or says that there is no value. */
bool table_is_gap(const char *cell);

/* Each cell is "" where its column is missing, and has lost the apostrophe that guards it from a spreadsheet. */
typedef bool table_row_reader(void *context, const char *const cells[COLUMN_COUNT], const struct fields *fields,
                              struct error *err);

struct table_rows {
    struct input_place start; /* while they are read, that of the current row */
    uint64_t end;
};

/* Skips empty rows, comments and repeats of the header. A message about bad input starts with the line. */
bool table_read_rows(struct input *input, const struct table_header *header, struct table_rows *rows,
                     table_row_reader *read, void *context, struct error *err);

#endif
