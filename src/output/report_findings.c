#include "output/report_findings.h"

#include "history/events.h"
#include "history/standing.h"
#include "output/change_point.h"

struct findings_writer {
    struct json *json;
    const struct annotated_history *annotated;
    const size_t *run_numbers;
    size_t *series_numbers;
    struct standings standings;
};

static void write_run_number(const struct findings_writer *writer, const struct run *run)
{
    json_integer(writer->json, "run", (int64_t)writer->run_numbers[run->in_history.order]);
}

static void write_change_number(const struct findings_writer *writer, const char *key, const struct change_point *point)
{
    json_integer(writer->json, key, point - writer->annotated->change_points.items);
}

/* Into the open object. */
static void write_move(const struct findings_writer *writer, const struct change_point *point)
{
    struct json *json = writer->json;
    size_t series = point->series - writer->annotated->history.series.items;
    json_integer(json, "series", (int64_t)writer->series_numbers[series]);
    write_run_number(writer, point->run);
    json_number(json, "before", point->change->before);
    json_number(json, "after", point->change->after);
    json_text(json, "text", change_point_size(point).text);
    json_text(json, "verdict", change_point_verdict(point));
}

static void write_changes(const struct findings_writer *writer)
{
    struct json *json = writer->json;
    json_begin_array(json, "changes");
    for (size_t i = 0; i < writer->annotated->change_points.count; i++) {
        const struct change_point *point = &writer->annotated->change_points.items[i];
        json_begin_object(json, NULL);
        write_move(writer, point);
        json_text(json, "kind", change_kind_name(point->change->kind));
        json_text(json, "fate", fate_names[point->left.fate]);
        json_integer(json, "margin", (int64_t)point->change->margin);
        char *words = change_point_words(writer->annotated, point);
        json_text(json, "words", words);
        free(words);
        json_text(json, "commits", change_point_commits(point).text);
        json_text(json, "previousCommit", point->previous_run->git_commit);
        json_boolean(json, "folded", point->is_folded);
        json_boolean(json, "standsOut", point->stands_out);
        json_boolean(json, "drawnIn", change_point_was_drawn_in(writer->annotated, point));
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_events(const struct findings_writer *writer)
{
    struct json *json = writer->json;
    json_begin_array(json, "events");
    for (size_t i = 0; i < writer->annotated->events.count; i++) {
        const struct history_event *event = &writer->annotated->events.items[i];
        json_begin_object(json, NULL);
        write_change_number(writer, "anchor", event->anchor);
        json_integer(json, "together", (int64_t)event->together);
        json_integer(json, "measured", (int64_t)event->measured);
        json_boolean(json, "looksLikeMachine", event->looks_like_machine);
        json_text(json, "machineChange", event->machine_change);
        json_begin_array(json, "changes");
        for (size_t j = 0; j < event->points.count; j++)
            write_change_number(writer, NULL, event->points.items[j]);
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_standings(const struct findings_writer *writer)
{
    struct json *json = writer->json;
    json_begin_array(json, "standings");
    for (size_t i = 0; i < writer->standings.of_benchmarks.count; i++) {
        const struct standing *standing = &writer->standings.of_benchmarks.items[i];
        json_begin_object(json, NULL);
        json_text(json, "benchmark", writer->standings.benchmarks.names.items[i]);
        json_text(json, "kind", standing_names[standing->kind]);
        if (standing->series) {
            struct change_point move = change_point_of(standing->series, &standing->change);
            json_begin_object(json, "move");
            write_move(writer, &move);
            json_end_object(json);
        }
        if (standing->run) {
            write_run_number(writer, standing->run);
            json_text(json, "machine", standing->run->machine);
            json_boolean(json, "failed", standing->has_failed);
            json_boolean(json, "interrupted", standing->run->state == RUN_INTERRUPTED);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_caveats(const struct findings_writer *writer)
{
    struct json *json = writer->json;
    json_begin_array(json, "caveats");
    for (size_t i = 0; i < writer->annotated->history.runs.count; i++) {
        const struct run *run = writer->annotated->history.runs.items[i];
        for (size_t j = 0; j < run->caveats.count; j++) {
            const struct caveat *caveat = &run->caveats.items[j];
            json_begin_object(json, NULL);
            write_run_number(writer, run);
            json_text(json, "benchmark", caveat->benchmark);
            json_text(json, "kind", caveat_names[caveat->kind]);
            json_text(json, "message", caveat->message);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

void write_report_findings(struct json *json, const struct annotated_history *annotated, const size_t *run_numbers)
{
    const struct history *history = &annotated->history;
    size_t *series_numbers = xcalloc(history->series.count, sizeof *series_numbers);
    for (size_t i = 1; i < history->series.count; i++)
        series_numbers[i] = series_numbers[i - 1] + history_has_recent_run(&history->series.items[i - 1]);
    struct findings_writer writer = {json, annotated, run_numbers, series_numbers, standings_of(annotated)};
    write_changes(&writer);
    write_events(&writer);
    write_standings(&writer);
    write_caveats(&writer);
    standings_free(&writer.standings);
    free(series_numbers);
}
