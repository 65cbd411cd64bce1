#include "output/change_table.h"

#include "history/events.h"

enum { LISTED_OF_A_MACHINE = 5 };

static void print_for_programs(FILE *out, enum format format, const struct annotated_history *annotated)
{
    static const char *const names[] = {"benchmark",
                                        "metric",
                                        "machine",
                                        "kind",
                                        "level_before",
                                        "level_after",
                                        "ratio",
                                        "verdict",
                                        "run_id",
                                        "run_margin",
                                        "previous_run_id",
                                        "time",
                                        "label",
                                        "git_commit",
                                        "previous_git_commit",
                                        "unit",
                                        "direction",
                                        "line",
                                        "recipe_changed",
                                        "event",
                                        "looks_like_machine",
                                        "fate"};
    struct column columns[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        columns[i] = (struct column){.name = names[i]};
    struct table *table = table_open(out, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        const struct history_series *series = point->series;
        const struct cell cells[COUNT_OF(columns)] = {
            cell_text(series->benchmark),
            cell_text(series->metric.name),
            cell_text(series->machine),
            cell_text(change_kind_name(point->change->kind)),
            cell_real(point->change->before, series->metric.unit),
            cell_real(point->change->after, series->metric.unit),
            cell_real(change_ratio(point->change), NULL),
            cell_text(change_point_verdict(point)),
            cell_integer(point->run->id),
            cell_integer((int64_t)point->change->margin),
            cell_integer(point->previous_run->id),
            cell_time(point->run->time),
            cell_text(point->run->label),
            cell_text(point->run->git_commit),
            cell_text(point->previous_run->git_commit),
            cell_text(series->metric.unit),
            cell_text(direction_names[series->metric.direction]),
            cell_text(*series->line ? series->line : NULL),
            cell_integer(change_point_has_new_recipe(point)),
            cell_integer((int64_t)point->event),
            cell_integer(annotated->events.items[point->event - 1].looks_like_machine),
            cell_text(fate_names[point->left.fate]),
        };
        table_add_row(table, cells);
    }
    table_close(table);
}

struct listing {
    FILE *out;
    enum format format;
    const struct annotated_history *annotated;
    bool all, names_machines;
    size_t left_out;
};

static bool is_listed(const struct listing *listing, const struct change_point *point)
{
    return listing->all || !point->is_folded;
}

static void end_line(const struct listing *listing)
{
    fputs(listing->format == FORMAT_MARKDOWN ? "\n\n" : "\n", listing->out);
}

static void add_run(struct buffer *text, const struct change_point *point)
{
    buffer_printf(text, "run %lld", (long long)point->run->id);
    if (point->change->margin)
        buffer_printf(text, " ±%zu", point->change->margin);
}

static void print_heading(const struct listing *listing, const struct history_event *event)
{
    const struct change_point *anchor = event->anchor;
    struct number_text commits = change_point_commits(anchor);
    struct buffer text = {0};
    buffer_printf(&text, "%s%s", commits.text, *commits.text ? ", " : "");
    add_run(&text, anchor);
    if (listing->names_machines)
        buffer_printf(&text, ", on %s", anchor->series->machine);
    print_styled(listing->out, listing->format, STYLE_STRONG, "%s", text.data);
    end_line(listing);
    buffer_free(&text);
    if (!event->looks_like_machine)
        return;
    print_styled(listing->out, listing->format, STYLE_WARNING,
                 "%zu of %zu benchmarks moved together, which looks like a change of machine.", event->together,
                 event->measured);
    end_line(listing);
    if (event->machine_change) {
        print_styled(listing->out, listing->format, STYLE_WARNING, "%s", event->machine_change);
        end_line(listing);
    }
}

static void add_change(struct table *table, const struct annotated_history *annotated, const struct change_point *point)
{
    const struct history_series *series = point->series;
    struct number_text size = change_point_size(point);
    char *name = *series->line ? xasprintf("%s (%s)", series->benchmark, series->line) : xstrdup(series->benchmark);
    char *words = change_point_words(annotated, point);
    struct buffer verdict = {0};
    buffer_add_text(&verdict, words);
    if (change_point_was_drawn_in(annotated, point)) {
        buffer_add_text(&verdict, ", found at ");
        add_run(&verdict, point);
    }
    table_add_row(table, (struct cell[]){cell_text(name), cell_text(series->metric.name),
                                         cell_real(point->change->before, series->metric.unit), cell_text("→"),
                                         cell_real(point->change->after, series->metric.unit),
                                         cell_styled(cell_text(size.text), change_point_style(point)),
                                         cell_styled(cell_text(verdict.data), change_point_style(point))});
    buffer_free(&verdict);
    free(words);
    free(name);
}

static void print_event(struct listing *listing, const struct history_event *event)
{
    struct column columns[] = {
        {"benchmark", .shrinks = true}, {"metric", .shrinks = true}, {"before", .right = true}, {.name = ""},
        {"after", .right = true},       {"change", .right = true},   {.name = "verdict"}};
    for (size_t i = 0; listing->format == FORMAT_TEXT && i < COUNT_OF(columns); i++)
        columns[i].title = "";
    size_t most = event->looks_like_machine && !listing->all ? LISTED_OF_A_MACHINE : SIZE_MAX, count = 0;
    print_heading(listing, event);
    struct table *table = table_open(listing->out, listing->format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < event->points.count; i++) {
        const struct change_point *point = event->points.items[i];
        if (is_listed(listing, point) && (point->stands_out || count++ < most)) {
            add_change(table, listing->annotated, point);
            listing->left_out--;
        }
    }
    table_close(table);
    if (count > most)
        fprintf(listing->out, "%sand %zu more\n", listing->format == FORMAT_MARKDOWN ? "\n" : "", count - most);
    fputc('\n', listing->out);
}

/* Returns how many changes there were. */
static size_t print_kind(struct listing *listing, enum change_kind kind, const char *title)
{
    size_t count = 0;
    for (size_t i = 0; i < listing->annotated->events.count; i++) {
        const struct history_event *event = &listing->annotated->events.items[i];
        size_t listed = 0;
        for (size_t j = 0; event->anchor->change->kind == kind && j < event->points.count; j++)
            listed += is_listed(listing, event->points.items[j]);
        if (listed && !count) {
            print_styled(listing->out, listing->format, STYLE_STRONG, "%s", title);
            fputs("\n\n", listing->out);
        }
        if (listed)
            print_event(listing, event);
        count += listed;
    }
    return count;
}

static void print_for_people(struct listing *listing)
{
    const struct history *history = &listing->annotated->history;
    size_t judged = 0, too_short = 0, aside = 0;
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        listing->names_machines = listing->names_machines || series->machine_id != history->series.items[0].machine_id;
        if (history_has_recent_run(series))
            ++*(history_can_judge(series) ? &judged : series->is_aside ? &aside : &too_short);
    }
    size_t steps = print_kind(listing, CHANGE_STEP, "Steps, the biggest that last first");
    size_t newest =
        print_kind(listing, CHANGE_LATEST, "The newest run is out of line; more runs will tell whether it lasts");
    FILE *out = listing->out;
    if (steps || newest || listing->left_out)
        fprintf(out, "%zu step%s and %zu newest run%s out of line in %zu series.\n", steps, steps == 1 ? "" : "s",
                newest, newest == 1 ? "" : "s", judged);
    else if (judged)
        fprintf(out, "No changes in %zu series.\n", judged);
    if (listing->left_out)
        fprintf(out, "--all lists %zu more change%s.\n", listing->left_out, listing->left_out == 1 ? "" : "s");
    if (too_short)
        fprintf(out, "%zu series ha%s too little history to judge: that takes %d runs.\n", too_short,
                too_short == 1 ? "s" : "ve", CHANGES_MIN_RUNS);
    if (aside)
        fputs("Runs of uncommitted edits or of `ab` are not judged; --every-run takes them in.\n", out);
}

void print_change_table(FILE *out, enum format format, const struct annotated_history *annotated, bool all)
{
    if (format_is_for_people(format))
        print_for_people(&(struct listing){out, format, annotated, all, .left_out = annotated->change_points.count});
    else
        print_for_programs(out, format, annotated);
}
