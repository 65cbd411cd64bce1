/* plan.h: the executions of a dry run, on stdout. */
#ifndef BENCHDB_OUTPUT_PLAN_H
#define BENCHDB_OUTPUT_PLAN_H

#include "output/table.h"
#include "plan/plan.h"

struct plan_printer {
    struct table *table; /* end it with table_close */
    int64_t count;
};

struct plan_printer plan_printer_open(enum format format);
void print_planned_execution(void *printer, const struct planned_execution *execution);

#endif
