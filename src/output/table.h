/* table.h: rows of typed cells, rendered as text, JSON, CSV or Markdown. Only text and Markdown scale numbers. */
#ifndef BENCHDB_OUTPUT_TABLE_H
#define BENCHDB_OUTPUT_TABLE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "output/style.h"

enum cell_kind { CELL_NULL, CELL_INTEGER, CELL_REAL, CELL_TIME, CELL_TEXT };

struct cell {
    enum cell_kind kind;
    int64_t integer;
    double real;      /* NaN and infinity are shown as nothing; CELL_TIME is Unix seconds, a local date for people */
    const char *text; /* users' text is safe here */
    const char *unit; /* with a real: people see it scaled; NULL shows every digit */
    enum style style;
};

static inline struct cell cell_integer(int64_t value)
{
    return (struct cell){.kind = CELL_INTEGER, .integer = value};
}

static inline struct cell cell_real(double value, const char *unit)
{
    return (struct cell){.kind = CELL_REAL, .real = value, .unit = unit};
}

static inline struct cell cell_time(double unix_seconds)
{
    return (struct cell){.kind = CELL_TIME, .real = unix_seconds};
}

static inline struct cell cell_text(const char *text)
{
    return (struct cell){.kind = text ? CELL_TEXT : CELL_NULL, .text = text};
}

static inline struct cell cell_styled(struct cell cell, enum style style)
{
    cell.style = style;
    return cell;
}

struct column {
    const char *name;  /* the JSON key and the CSV header */
    const char *title; /* for people; NULL uses the name */
    bool right;        /* aligned as numbers are */
    enum { FOR_ALL, FOR_PEOPLE, FOR_PROGRAMS } audience;
    bool shrinks;   /* may be cut short to fit a terminal */
    bool is_masked; /* its secrets, so they need no second search */
};

struct table;

/* JSON is an array of objects. The columns must outlive the table. Memory stays constant at any number of rows. */
struct table *table_open(FILE *out, enum format format, const struct column *columns, size_t count);
/* One cell for each column, shown or not. */
void table_add_row(struct table *table, const struct cell *cells);
/* Writes the rest and releases the table. Write errors stay on the stream. */
void table_close(struct table *table);

#endif
