/* total.h: a spreadsheet's last row, which is no benchmark. Its name alone does not tell, since `sum` is a command. */
#ifndef BENCHDB_FORMATS_TABLE_TOTAL_H
#define BENCHDB_FORMATS_TABLE_TOTAL_H

#include <math.h>
#include <stdbool.h>
#include <strings.h>

#define TOTAL_NOTE "the row with the total of the others is left out"

/* Of a column's values as typed. */
struct column_sum {
    size_t rows;
    double sum;
};

static inline bool is_name_of_total(const char *name)
{
    return !strcasecmp(name, "total") || !strcasecmp(name, "sum");
}

static inline bool column_adds_up_to(const struct column_sum *column, double value)
{
    return column->rows > 1 && fabs(value - column->sum) < 1e-6 * column->sum;
}

#endif
