#include "output/checkup.h"

void print_checkup(const struct checkup *checkup, enum format format)
{
    static const char *const statuses[] = {"ok", "note", "warning"};
    static const enum style styles[] = {STYLE_GOOD, STYLE_PLAIN, STYLE_WARNING};
    /* A terminal is too narrow for the fixes beside the findings. */
    bool fixes_below = format == FORMAT_TEXT;
    const struct column columns[] = {{.name = "check"},
                                     {.name = "status"},
                                     {.name = "finding"},
                                     {"fix", .audience = fixes_below ? FOR_PROGRAMS : FOR_ALL}};
    const struct check *first = checkup->checks.items, *end = first + checkup->checks.count;
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (const struct check *check = first; check < end; check++)
        table_add_row(table, (struct cell[]){cell_text(check->name),
                                             cell_styled(cell_text(statuses[check->health]), styles[check->health]),
                                             cell_text(check->finding), cell_text(check->fix)});
    table_close(table);
    bool is_first = true;
    for (const struct check *check = first; fixes_below && check < end; check++) {
        if (!check->fix)
            continue;
        fputs(is_first ? "\nWhat would help:\n" : "", stdout);
        print_caveat(stdout, format, check->name, check->fix);
        is_first = false;
    }
}
