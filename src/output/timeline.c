#include "output/timeline.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "output/sparkline.h"

enum { OVERVIEW_WIDTH = 12, DETAIL_WIDTH = 64, LABEL_COLUMN = 11 };

/* The recent runs of one series. */
struct series_view {
    const struct history_series *series;
    ARRAY(const struct history_point *) points;
    ARRAY(double) values;
    ARRAY(const struct change *) changes; /* for each point: the change that starts there, or NULL */
    const struct change *last_change;
};

static struct series_view view_of(const struct annotated_history *annotated, size_t index)
{
    struct series_view view = {.series = &annotated->history.series.items[index]};
    const struct series_changes *changes = &annotated->changes[index];
    for (size_t i = 0, next = 0; i < view.series->points.count; i++) {
        const struct history_point *point = &view.series->points.items[i];
        bool starts = next < changes->found.count && changes->found.items[next].index == i;
        const struct change *change = starts ? &changes->found.items[next++] : NULL;
        if (!point->run->in_history.is_recent)
            continue;
        *PUSH(view.points) = point;
        *PUSH(view.values) = point->value;
        *PUSH(view.changes) = change;
        view.last_change = change ? change : view.last_change;
    }
    return view;
}

static void view_free(struct series_view *view)
{
    free(view->points.items);
    free(view->values.items);
    free(view->changes.items);
}

/* "▲ +12.3% worse", or nothing for NULL. The cell points into `text`. */
static struct cell change_cell(const struct history_series *series, const struct change *change, struct buffer *text)
{
    if (!change)
        return cell_text(NULL);
    struct change_point found = change_point_of(series, change);
    buffer_set_length(text, 0);
    buffer_printf(text, "%s %s %s", change->after > change->before ? "▲" : "▼", change_point_size(&found).text,
                  change_point_verdict(&found));
    return cell_styled(cell_text(text->data), change_point_style(&found));
}

static const struct column row_columns[] = {
    {"benchmark", .audience = FOR_PROGRAMS},
    {"metric", .audience = FOR_PROGRAMS},
    {"unit", .audience = FOR_PROGRAMS},
    {"direction", .audience = FOR_PROGRAMS},
    {"machine", .audience = FOR_PROGRAMS},
    {"run_id", "run", .right = true},
    {.name = "time"},
    {"commit", .audience = FOR_PEOPLE},
    {"git_commit", .audience = FOR_PROGRAMS},
    {"git_commit_time", .audience = FOR_PROGRAMS},
    {"git_branch", .audience = FOR_PROGRAMS},
    {"label", .shrinks = true},
    {"n", .right = true},
    {"mean", .audience = FOR_PROGRAMS},
    {"median", .right = true},
    {"stddev", .right = true},
    {"change", .audience = FOR_PEOPLE},
    {"change", .audience = FOR_PROGRAMS},
    {"ratio", .audience = FOR_PROGRAMS},
    {"line", .audience = FOR_PROGRAMS},
    {"mainline", .audience = FOR_PROGRAMS},
    {"recipe_changed", .audience = FOR_PROGRAMS},
};

static void add_row(struct table *table, const struct series_view *view, size_t index)
{
    const struct history_series *series = view->series;
    const struct history_point *point = view->points.items[index];
    const struct change *change = view->changes.items[index];
    struct number_text commit = short_commit(point->run);
    struct buffer text = {0};
    struct cell note = change_cell(series, change, &text);
    if (point->has_new_recipe) {
        buffer_add_text(&text, change ? ", new recipe" : "new recipe");
        note = cell_styled(cell_text(text.data), note.style);
    }
    const struct cell cells[COUNT_OF(row_columns)] = {
        cell_text(series->benchmark),
        cell_text(series->metric.name),
        cell_text(series->metric.unit),
        cell_text(direction_names[series->metric.direction]),
        cell_text(series->machine),
        cell_integer(point->run->id),
        cell_time(point->run->time),
        cell_text(commit.text),
        cell_text(point->run->git_commit),
        cell_time(point->run->in_history.commit_time),
        cell_text(point->run->git_branch),
        cell_text(point->run->label),
        point->n ? cell_integer(point->n) : cell_text(NULL),
        cell_real(point->mean, series->metric.unit),
        cell_real(point->value, series->metric.unit),
        cell_real(point->stddev, series->metric.unit),
        note,
        cell_text(change ? change_kind_name(change->kind) : NULL),
        cell_real(change ? change_ratio(change) : NAN, NULL),
        cell_text(*series->line ? series->line : NULL),
        cell_integer(!series->is_aside),
        cell_integer(point->has_new_recipe),
    };
    table_add_row(table, cells);
    buffer_free(&text);
}

static size_t first_within(const struct series_view *view, size_t limit)
{
    return view->points.count > limit ? view->points.count - limit : 0;
}

void print_history_rows(FILE *out, enum format format, const struct annotated_history *annotated, size_t limit)
{
    struct table *table = table_open(out, format, row_columns, COUNT_OF(row_columns));
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        struct series_view view = view_of(annotated, i);
        for (size_t j = first_within(&view, limit); j < view.points.count; j++)
            add_row(table, &view, j);
        view_free(&view);
    }
    table_close(table);
}

static void print_folded_count(FILE *out, enum format format, const struct history *history, const bool *folded)
{
    size_t count = 0;
    for (size_t i = 0; i < history->series.count; i++)
        count += folded[i] && history_has_recent_run(&history->series.items[i]);
    if (!count)
        return;
    fputc('\n', out);
    print_styled(out, format, STYLE_FAINT, "--all shows %zu more series", count);
    fputc('\n', out);
}

static bool *folded_series(const struct annotated_history *annotated, bool all)
{
    return all ? xcalloc(annotated->history.series.count, sizeof(bool)) : history_folded_series(annotated);
}

static void add_overview_row(struct table *table, const struct series_view *view)
{
    const struct history_series *series = view->series;
    const struct change *change = view->last_change;
    struct buffer text = {0};
    char *line = sparkline(view->values.items, view->values.count, OVERVIEW_WIDTH);
    const struct cell cells[] = {
        cell_text(series->benchmark),
        cell_text(series->metric.name),
        cell_integer((int64_t)view->points.count),
        cell_real(view->values.items[view->values.count - 1], series->metric.unit),
        cell_text(line),
        change_cell(series, change, &text),
        change && change->kind == CHANGE_STEP ? cell_integer(change_point_of(series, change).run->id)
                                              : cell_text(change ? "newest" : NULL),
    };
    table_add_row(table, cells);
    free(line);
    buffer_free(&text);
}

void print_history_overview(FILE *out, enum format format, const struct annotated_history *annotated, bool all)
{
    static const struct column columns[] = {
        {"benchmark", .shrinks = true}, {"metric", .shrinks = true}, {"runs", .right = true},
        {"newest", .right = true},      {.name = "history"},         {.name = "last change"},
        {"at run", .right = true},
    };
    const struct history *history = &annotated->history;
    bool *folded = folded_series(annotated, all);
    struct name_set places = {0};
    size_t *place_of = xcalloc(history->series.count, sizeof *place_of);
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        place_of[i] = !folded[i] && history_has_recent_run(series) ? name_set_add(&places, series->where) : NAME_ABSENT;
    }
    for (size_t place = 0; place < places.names.count; place++) {
        fputs(place ? "\n" : "", out);
        print_styled(out, format, STYLE_STRONG, "On %s", places.names.items[place]);
        fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", out);
        struct table *table = table_open(out, format, columns, COUNT_OF(columns));
        for (size_t i = 0; i < history->series.count; i++) {
            if (place_of[i] != place)
                continue;
            struct series_view view = view_of(annotated, i);
            add_overview_row(table, &view);
            view_free(&view);
        }
        table_close(table);
    }
    print_folded_count(out, format, history, folded);
    name_set_free(&places);
    free(place_of);
    free(folded);
}

/* An arrow under each column of the sparkline where a change starts. */
static void print_marks(FILE *out, const struct series_view *view)
{
    size_t printed = 0;
    for (size_t i = 0; i < view->points.count; i++) {
        const struct change *change = view->changes.items[i];
        size_t column = sparkline_column(i, view->points.count, DETAIL_WIDTH);
        if (!change || column < printed)
            continue;
        struct change_point found = change_point_of(view->series, change);
        fprintf(out, "%*s", (int)(column - printed), "");
        print_styled(out, FORMAT_TEXT, change_point_style(&found), "%s", change->after > change->before ? "▲" : "▼");
        printed = column + 1;
    }
    fputs(printed ? "\n" : "", out);
}

static void print_chart(FILE *out, enum format format, const struct series_view *view)
{
    const struct history_series *series = view->series;
    const char *fence = format == FORMAT_MARKDOWN ? "```\n" : "";
    print_styled(out, format, STYLE_STRONG, "%s", series->metric.name);
    print_styled(out, format, STYLE_PLAIN, " on %s: %zu run%s, newest %s", series->where, view->points.count,
                 view->points.count == 1 ? "" : "s",
                 scaled_number(view->values.items[view->values.count - 1], series->metric.unit).text);
    char *line = sparkline(view->values.items, view->values.count, DETAIL_WIDTH);
    fprintf(out, "\n%s%s\n", fence, line);
    free(line);
    print_marks(out, view);
    fputs(fence, out);
}

/* Changes, of level or of recipe, are listed however old they are. */
static void print_runs(FILE *out, enum format format, const struct series_view *view, size_t limit)
{
    if (!limit && !view->last_change)
        return;
    size_t first = first_within(view, limit), shown = 0;
    struct column columns[COUNT_OF(row_columns)];
    memcpy(columns, row_columns, sizeof columns);
    columns[LABEL_COLUMN].audience = FOR_PROGRAMS;
    for (size_t i = 0; i < view->points.count; i++) {
        if (view->points.items[i]->run->label)
            columns[LABEL_COLUMN].audience = FOR_ALL;
    }
    struct table *table = table_open(out, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < view->points.count; i++) {
        if (i >= first || view->changes.items[i] || view->points.items[i]->has_new_recipe) {
            add_row(table, view, i);
            shown++;
        }
    }
    table_close(table);
    if (limit && shown < view->points.count) {
        fputs(format == FORMAT_MARKDOWN ? "\n" : "", out);
        print_styled(out, format, STYLE_FAINT, "%zu earlier runs are not listed; --limit 0 lists all",
                     view->points.count - shown);
        fputc('\n', out);
    }
}

void print_history_in_detail(FILE *out, enum format format, const struct annotated_history *annotated, size_t limit,
                             bool all)
{
    bool has_heading = false, *folded = folded_series(annotated, all);
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        struct series_view view = view_of(annotated, i);
        if (view.points.count && !folded[i]) {
            if (!has_heading) {
                print_styled(out, format, STYLE_STRONG, "%s", view.series->benchmark);
                fputc('\n', out);
            }
            fputc('\n', out);
            print_chart(out, format, &view);
            print_runs(out, format, &view, view.series->is_primary ? limit : 0);
            has_heading = true;
        }
        view_free(&view);
    }
    print_folded_count(out, format, &annotated->history, folded);
    free(folded);
}
