#include "cli/command.h"
#include "measure/host/checkup.h"
#include "output/table.h"

static bool run_doctor(struct invocation *call, struct error *err)
{
    static const char *const statuses[] = {"ok", "note", "warning"};
    static const enum style styles[] = {STYLE_GOOD, STYLE_PLAIN, STYLE_WARNING};
    if (!parse_options(call, NULL, 0, err))
        return false;
    /* A terminal is too narrow for the fixes beside the findings. */
    bool fixes_below = call->format == FORMAT_TEXT;
    const struct column columns[] = {{.name = "check"},
                                     {.name = "status"},
                                     {.name = "finding"},
                                     {"fix", .audience = fixes_below ? FOR_PROGRAMS : FOR_ALL}};
    struct checkup checkup = checkup_run();
    const struct check *first = checkup.checks.items, *end = first + checkup.checks.count;
    struct table *table = table_open(stdout, call->format, columns, COUNT_OF(columns));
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
        print_caveat(stdout, call->format, check->name, check->fix);
        is_first = false;
    }
    checkup_free(&checkup);
    return true;
}

const struct command command_doctor = {
    .name = "doctor",
    .usage = "",
    .summary = "Say what this machine can count and what makes it noisy",
    .details = "It changes nothing, and prints the command that fixes each finding.\n\nExample:\n  benchdb doctor",
    .run = run_doctor,
};
