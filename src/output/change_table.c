#include "output/change_table.h"

#include <string.h>

enum { MACHINE_COLUMN = 2, MARGIN_COLUMN = 10, COMMITS_COLUMN = 11 };

static const struct column change_columns[] = {
    {"benchmark", .shrinks = true},
    {.name = "metric"},
    {"machine", .shrinks = true},
    {"kind", .audience = FOR_PROGRAMS},
    {"level_before", "before", .right = true},
    {"level_after", "after", .right = true},
    {"ratio", .audience = FOR_PROGRAMS},
    {"change", .right = true, .audience = FOR_PEOPLE},
    {.name = "verdict"},
    {"run_id", "run", .right = true},
    {"run_margin", "±", .right = true},
    {"commits", .audience = FOR_PEOPLE},
    {"previous_run_id", .audience = FOR_PROGRAMS},
    {"time", .audience = FOR_PROGRAMS},
    {"label", .audience = FOR_PROGRAMS},
    {"git_commit", .audience = FOR_PROGRAMS},
    {"previous_git_commit", .audience = FOR_PROGRAMS},
    {"unit", .audience = FOR_PROGRAMS},
    {"direction", .audience = FOR_PROGRAMS},
    {"line", .audience = FOR_PROGRAMS},
    {"recipe_changed", .audience = FOR_PROGRAMS},
};

static void add_change_point(struct table *table, enum format format, const struct change_point *point)
{
    const struct history_series *series = point->series;
    struct number_text size = change_point_size(point), commits = change_point_commits(point);
    const struct cell cells[COUNT_OF(change_columns)] = {
        cell_text(series->benchmark),
        cell_text(series->metric.name),
        cell_text(format_is_for_people(format) ? series->where : series->machine),
        cell_text(change_kind_name(point->change->kind)),
        cell_real(point->change->before, series->metric.unit),
        cell_real(point->change->after, series->metric.unit),
        cell_real(change_ratio(point->change), NULL),
        cell_styled(cell_text(size.text), change_point_style(point)),
        cell_styled(cell_text(change_point_verdict(point)), change_point_style(point)),
        cell_integer(point->run->id),
        cell_integer((int64_t)point->change->margin),
        cell_text(commits.text),
        cell_integer(point->previous_run->id),
        cell_time(point->run->time),
        cell_text(point->run->label),
        cell_text(point->run->git_commit),
        cell_text(point->previous_run->git_commit),
        cell_text(series->metric.unit),
        cell_text(direction_names[series->metric.direction]),
        cell_text(*series->line ? series->line : NULL),
        cell_integer(change_point_has_new_recipe(point)),
    };
    table_add_row(table, cells);
}

/* Leaves out the columns that would tell people nothing. */
static void choose_columns(const struct annotated_history *annotated, enum change_kind kind, struct column *columns)
{
    bool has_commits = false, has_margins = false;
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        has_commits = has_commits || annotated->change_points.items[i].run->git_commit;
        has_margins = has_margins || (kind == CHANGE_STEP && annotated->change_points.items[i].change->margin);
    }
    memcpy(columns, change_columns, sizeof change_columns);
    columns[MACHINE_COLUMN].audience = history_has_one_place(&annotated->history) ? FOR_PROGRAMS : FOR_ALL;
    columns[MARGIN_COLUMN].audience = has_margins ? FOR_ALL : FOR_PROGRAMS;
    columns[COMMITS_COLUMN].audience = has_commits ? FOR_PEOPLE : FOR_PROGRAMS;
}

/* Returns how many there were. */
static size_t print_kind(FILE *out, enum format format, const struct annotated_history *annotated,
                         enum change_kind kind)
{
    struct column columns[COUNT_OF(change_columns)];
    choose_columns(annotated, kind, columns);
    struct table *table = NULL;
    size_t count = 0;
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        if (annotated->change_points.items[i].change->kind != kind)
            continue;
        if (!count++) {
            print_styled(out, format, STYLE_STRONG, "%s",
                         kind == CHANGE_STEP ? "Steps, biggest first"
                                             : "The newest run is out of line; more runs will tell whether it lasts");
            fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", out);
            table = table_open(out, format, columns, COUNT_OF(columns));
        }
        add_change_point(table, format, &annotated->change_points.items[i]);
    }
    if (table) {
        table_close(table);
        fputc('\n', out);
    }
    return count;
}

static void print_for_people(FILE *out, enum format format, const struct annotated_history *annotated)
{
    size_t steps = print_kind(out, format, annotated, CHANGE_STEP),
           newest = print_kind(out, format, annotated, CHANGE_LATEST);
    size_t judged = 0, too_short = 0;
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        if (history_has_recent_run(series) && !series->is_aside)
            ++*(series->points.count < CHANGES_MIN_RUNS ? &too_short : &judged);
    }
    if (steps || newest)
        fprintf(out, "%zu step%s and %zu newest run%s out of line in %zu series.\n", steps, steps == 1 ? "" : "s",
                newest, newest == 1 ? "" : "s", judged);
    else if (judged)
        fprintf(out, "No changes in %zu series.\n", judged);
    if (too_short)
        fprintf(out, "%zu series ha%s too little history to judge: that takes %d runs.\n", too_short,
                too_short == 1 ? "s" : "ve", CHANGES_MIN_RUNS);
}

void print_change_table(FILE *out, enum format format, const struct annotated_history *annotated)
{
    if (format_is_for_people(format)) {
        print_for_people(out, format, annotated);
        return;
    }
    struct table *table = table_open(out, format, change_columns, COUNT_OF(change_columns));
    for (size_t i = 0; i < annotated->change_points.count; i++)
        add_change_point(table, format, &annotated->change_points.items[i]);
    table_close(table);
}
