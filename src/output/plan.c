#include "output/plan.h"

void print_planned_execution(void *context, const struct planned_execution *execution)
{
    struct plan_printer *printer = context;
    const struct cell cells[] = {
        cell_integer(++printer->count),      cell_integer(execution->group_index),
        cell_integer(execution->repetition), cell_integer(execution->warmup),
        cell_text(execution->events),        cell_integer((int64_t)execution->side + 1),
        cell_text(execution->benchmark),     cell_text(execution->warmup ? "warm-up" : ""),
    };
    table_add_row(printer->table, cells);
}

struct plan_printer plan_printer_open(enum format format)
{
    static const struct column columns[] = {
        {"execution", .right = true},
        {"group_index", "group", .right = true},
        {"repetition", .right = true},
        {"warmup", .audience = FOR_PROGRAMS},
        {.name = "events"},
        {"side", .audience = FOR_PROGRAMS},
        {"benchmark", .shrinks = true},
        {"note", "", .audience = FOR_PEOPLE},
    };
    return (struct plan_printer){.table = table_open(stdout, format, columns, COUNT_OF(columns))};
}
