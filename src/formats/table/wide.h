/* wide.h: a table with a column for each metric, whose rows read as several of a table with one value in each.
 * The latter shares the columns of parameters. */
#ifndef BENCHDB_FORMATS_TABLE_WIDE_H
#define BENCHDB_FORMATS_TABLE_WIDE_H

#include "formats/reader.h"
#include "formats/table/conventions.h"
#include "formats/table/records.h"

struct wide_column {
    size_t index;
    const char *title;
    char *name, *unit; /* of its metric or parameter; the unit is "" unless the title has one */
    enum { WIDE_UNSURE, WIDE_METRIC, WIDE_PARAMETER, WIDE_UNUSED } role;
    bool is_declared; /* its title says "(parameter)", "(metric)" or "(count)" */
    bool is_count, takes_row_unit;
    bool has_numbers, has_units, has_bare_numbers, has_sizes, has_dates, has_text;
    bool varies; /* between rows that would be repetitions */
};

/* Start with wide_begin; release with wide_free. */
struct wide_table {
    struct table_header *header;
    ARRAY(struct wide_column) columns;
    struct name_set benchmarks;  /* with their runs */
    ARRAY(uint64_t) first_cells; /* a hash for each of those and each column */
    struct buffer name;
};

/* Takes the columns that the header, which must outlive the table, does not know. Beside a column value, it takes only
 * parameters, and there may be none. */
void wide_begin(struct wide_table *table, struct table_header *header);
/* Show it every row, and then let it settle what each column is. That fails where it could be two things. */
void wide_learn(struct wide_table *table, const char *const *cells, const struct fields *fields,
                struct conventions *conventions);
bool wide_settle(struct wide_table *table, struct error *err);
/* The row's benchmark, with its parameters spelled out. Valid until the next call. */
const char *wide_benchmark_name(struct wide_table *table, const char *const *cells, const struct fields *fields);
void wide_free(struct wide_table *table);

#endif
