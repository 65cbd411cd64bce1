/* Long columns of numbers are written as the differences between whole numbers, and a run's texts as indexes into one
 * list. That takes a fifth of the space of plain JSON. */
#include "output/report.h"

#include <math.h>
#include <string.h>

#include "embedded/asset.h"
#include "history/events.h"
#include "output/json.h"
#include "output/report_findings.h"
#include "output/report_profiles.h"
#include "output/result_words.h"
#include "stats/describe.h"

enum { DIGITS_KEPT = 5, SPREAD_STEPS = 1000, MOST_VALUES_A_SIDE = 200 };

struct delta_column {
    struct json *json;
    int64_t last;
};

static struct delta_column begin_differences(struct json *json, const char *key)
{
    json_begin_array(json, key);
    return (struct delta_column){json, 0};
}

static void add_difference(struct delta_column *column, int64_t value)
{
    json_integer(column->json, NULL, value - column->last);
    column->last = value;
}

/* Kept within what JavaScript adds exactly. */
static int64_t rounded(double value)
{
    return isnan(value) ? 0 : llround(fmax(-1e15, fmin(value, 1e15)));
}

static int64_t text_number(struct name_set *texts, const char *text)
{
    return text ? (int64_t)name_set_add(texts, text) + 1 : 0;
}

/* What changed between two setups, for each pair that follow one another in a series. `setups` goes by the runs' order.
 */
static void write_machine_changes(struct json *json, const struct history *history, const int64_t *setups)
{
    struct name_set written = {0};
    json_begin_object(json, "machineChanges");
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        for (size_t j = 1; j < series->points.count; j++) {
            const struct run *before = series->points.items[j - 1].run, *after = series->points.items[j].run;
            int64_t from = setups[before->in_history.order], to = setups[after->in_history.order];
            if (!from || !to || from == to)
                continue;
            char *key = xasprintf("%lld %lld", (long long)from, (long long)to);
            size_t known = written.names.count;
            if (name_set_add(&written, key) == known) {
                char *difference = machine_difference(&before->facts, &after->facts);
                json_text(json, key, difference);
                free(difference);
            }
            free(key);
        }
    }
    json_end_object(json);
    name_set_free(&written);
}

static void write_runs(struct json *json, const struct history *history)
{
    static const char *const keys[] = {"id", "time", "commitTime", "dirty", "label", "commit", "branch", "setup"};
    struct name_set texts = {0};
    int64_t(*rows)[COUNT_OF(keys)] = xcalloc(history->runs.count, sizeof *rows);
    int64_t *setups = xcalloc(history->runs.count, sizeof *setups);
    size_t count = 0;
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct run *run = history->runs.items[i];
        if (!run->in_history.is_recent)
            continue;
        struct buffer setup = {0};
        for (size_t j = 0; j < run->facts.count; j++)
            buffer_printf(&setup, "%s%s: %s", j ? "\n" : "", run->facts.items[j].key, run->facts.items[j].value);
        const char *const own_texts[] = {run->label, run->git_commit, run->git_branch, setup.data};
        int64_t *row = rows[count++];
        *row++ = run->id;
        *row++ = rounded(floor(run->time));
        *row++ = rounded(run->in_history.commit_time);
        *row++ = run->git_dirty == GIT_DIRTY;
        for (size_t j = 0; j < COUNT_OF(own_texts); j++)
            *row++ = text_number(&texts, own_texts[j]);
        setups[i] = row[-1];
        buffer_free(&setup);
    }
    json_begin_object(json, "runs");
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        struct delta_column column = begin_differences(json, keys[key]);
        for (size_t i = 0; i < count; i++)
            add_difference(&column, rows[i][key]);
        json_end_array(json);
    }
    json_end_object(json);
    json_begin_array(json, "texts");
    for (size_t i = 0; i < texts.names.count; i++)
        json_text(json, NULL, texts.names.items[i]);
    json_end_array(json);
    write_machine_changes(json, history, setups);
    name_set_free(&texts);
    free(setups);
    free(rows);
}

/* The power of ten that leaves the smallest value its digits, as far as the largest allows. */
static double quantum_of(const double *values, size_t count)
{
    double smallest = INFINITY, largest = 0;
    for (size_t i = 0; i < count; i++) {
        smallest = values[i] != 0 ? fmin(smallest, fabs(values[i])) : smallest;
        largest = fmax(largest, fabs(values[i]));
    }
    if (largest == 0)
        return 1;
    return pow(10, fmax(fmax(floor(log10(smallest)) + 1 - DIGITS_KEPT, ceil(log10(largest)) - 15), -300));
}

static void write_values(struct json *json, const double *values, size_t count)
{
    double quantum = quantum_of(values, count);
    json_number(json, "quantum", quantum);
    struct delta_column column = begin_differences(json, "values");
    for (size_t i = 0; i < count; i++)
        add_difference(&column, rounded(values[i] / quantum));
    json_end_array(json);
}

/* A spread is in thousandths of its value, and one more, so that 0 can stand for none. */
static void write_points(struct json *json, const struct history_series *series, const size_t *run_numbers)
{
    ARRAY(double) values = {0}, spreads = {0};
    struct delta_column runs = begin_differences(json, "runs");
    for (size_t i = 0; i < series->points.count; i++) {
        const struct history_point *point = &series->points.items[i];
        if (!point->run->in_history.is_recent)
            continue;
        add_difference(&runs, (int64_t)run_numbers[point->run->in_history.order]);
        *PUSH(values) = point->value;
        *PUSH(spreads) = point->value != 0 ? 1 + SPREAD_STEPS * point->stddev / fabs(point->value) : NAN;
    }
    json_end_array(json);
    write_values(json, values.items, values.count);
    json_begin_array(json, "spreads");
    for (size_t i = 0; i < spreads.count; i++)
        json_integer(json, NULL, rounded(spreads.items[i]));
    json_end_array(json);
    free(values.items);
    free(spreads.items);
}

/* Sorts them. Of many, only evenly spaced quantiles are written. */
static void write_quantiles(struct json *json, double *values, size_t count)
{
    sort_values(values, count);
    double shown[MOST_VALUES_A_SIDE];
    size_t kept = count < COUNT_OF(shown) ? count : COUNT_OF(shown);
    for (size_t i = 0; i < kept; i++)
        shown[i] = values[i ? i * (count - 1) / (kept - 1) : 0];
    write_values(json, shown, kept);
}

static void write_newest(struct json *json, const struct newest_result *newest)
{
    if (newest->parameters.count) {
        json_begin_object(json, "parameters");
        for (size_t i = 0; i < newest->parameters.count; i++)
            json_text(json, newest->parameters.items[i].key, newest->parameters.items[i].value);
        json_end_object(json);
    }
    if (newest->values.count < 2)
        return;
    json_begin_object(json, "newest");
    json_integer(json, "n", (int64_t)newest->values.count);
    write_quantiles(json, newest->values.items, newest->values.count);
    json_end_object(json);
}

static void write_series(struct json *json, const struct report *report)
{
    const struct history *history = &report->annotated->history;
    size_t *run_numbers = xcalloc(history->runs.count, sizeof *run_numbers);
    for (size_t i = 1; i < history->runs.count; i++)
        run_numbers[i] = run_numbers[i - 1] + history->runs.items[i - 1]->in_history.is_recent;
    json_begin_array(json, "series");
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        if (!history_has_recent_run(series))
            continue;
        json_begin_object(json, NULL);
        json_text(json, "benchmark", series->benchmark);
        json_text(json, "machine", series->machine);
        json_text(json, "line", series->line);
        json_boolean(json, "current", history_is_current(report->annotated, series));
        json_text(json, "metric", series->metric.name);
        json_text(json, "unit", series->metric.unit);
        json_text(json, "direction", direction_names[series->metric.direction]);
        json_boolean(json, "primary", series->is_primary && !history_is_of_harness(series));
        json_boolean(json, "judged", history_can_judge(series));
        write_points(json, series, run_numbers);
        write_newest(json, &report->newest[i]);
        json_end_object(json);
    }
    json_end_array(json);
    write_report_findings(json, report->annotated, run_numbers);
    free(run_numbers);
}

static void write_distribution(struct json *json, const struct result *result, enum role side)
{
    ARRAY(double) values = {0};
    for (size_t r = 0; r < result->series[side].count; r++) {
        const struct series *series = result->series[side].items[r];
        for (size_t i = 0; i < series->observations.count; i++)
            *PUSH(values) = series->observations.items[i].value;
    }
    write_quantiles(json, values.items, values.count);
    free(values.items);
}

static void write_result(struct json *json, const struct result *result)
{
    const struct judgement *judgement = &result->judgement;
    json_begin_object(json, NULL);
    json_text(json, "metric", result->metric.name);
    json_text(json, "unit", result->metric.unit);
    json_boolean(json, "decides", result->decides);
    json_text(json, "method", method_names[judgement->method]);
    json_text(json, "verdict", verdict_names[judgement->verdict]);
    json_number(json, "ratio", judgement->ratio.estimate);
    json_number(json, "low", judgement->ratio.low);
    json_number(json, "high", judgement->ratio.high);
    char *interval = interval_text(judgement);
    json_text(json, "change", estimate_text(judgement).text);
    json_text(json, "interval", interval);
    free(interval);
    json_text(json, "confidence", judgement->confidence > 0 ? confidence_text(judgement->confidence).text : NULL);
    json_begin_array(json, "sides");
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        json_begin_object(json, NULL);
        json_text(json, "benchmark", result->match->benchmark[side]->name);
        json_number(json, "value", judgement->value[side]);
        json_integer(json, "n", judgement->n[side]);
        write_distribution(json, result, side);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_compared_run(struct json *json, enum role side, const struct run *run)
{
    json_begin_object(json, NULL);
    json_integer(json, "side", side);
    json_integer(json, "id", run->id);
    json_text(json, "label", run->label);
    json_text(json, "command", run->command);
    json_text(json, "commit", run->git_commit);
    json_text(json, "machine", run->machine);
    json_end_object(json);
}

static void write_remark(void *json, const char *label, const char *text)
{
    json_begin_object(json, NULL);
    json_text(json, "label", label);
    json_text(json, "text", text);
    json_end_object(json);
}

static void write_comparison(struct json *json, const struct comparison *comparison)
{
    json_begin_object(json, NULL);
    json_integer(json, "id", comparison->id);
    json_number(json, "time", comparison->time);
    json_number(json, "threshold", comparison->threshold);
    json_text(json, "metric", comparison->metric);
    json_text(json, "summary", comparison->summary);
    json_text(json, "letter", (char[]){comparison->letter, 0});
    json_text(json, "verdict", verdict_names[comparison->verdict]);
    json_begin_array(json, "remarks");
    say_remarks(comparison, write_remark, json);
    json_end_array(json);
    json_begin_array(json, "runs");
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            write_compared_run(json, side, comparison->sides[side].runs.items[i]);
    json_end_array(json);
    json_begin_array(json, "results");
    for (size_t i = 0; i < comparison->results.count; i++)
        write_result(json, &comparison->results.items[i]);
    json_end_array(json);
    json_begin_array(json, "caveats");
    for (size_t i = 0; i < comparison->caveats.count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "kind", caveat_names[comparison->caveats.items[i].kind]);
        json_text(json, "message", comparison->caveats.items[i].message);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static int64_t comparison_with(const struct comparisons *comparisons, const struct selection *side)
{
    const struct comparison *comparison = comparisons->items;
    while (side != &comparison->sides[BASE] && side != &comparison->sides[CANDIDATE])
        comparison++;
    return comparison->id;
}

static void write_ranking(struct json *json, const struct comparisons *comparisons, const struct ranking *ranking)
{
    json_begin_object(json, NULL);
    json_text(json, "benchmark", ranking->result->match->benchmark[BASE]->name);
    json_text(json, "metric", ranking->result->metric.name);
    json_text(json, "unit", ranking->result->metric.unit);
    json_text(json, "confidence", confidence_text(ranking->confidence).text);
    json_begin_array(json, "places");
    for (size_t i = 0; i < ranking->places.count; i++) {
        const struct place *place = &ranking->places.items[i];
        json_begin_object(json, NULL);
        json_integer(json, "comparison", comparison_with(comparisons, place->side));
        json_text(json, "letter", (char[]){place->letter, 0});
        json_integer(json, "rank", (int64_t)place->rank);
        json_boolean(json, "tied", place->is_tied);
        json_number(json, "value", place->value);
        json_number(json, "relative", place->relative.estimate);
        json_number(json, "low", place->relative.low);
        json_number(json, "high", place->relative.high);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_data(FILE *out, const struct report *report)
{
    struct json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "title", report->title);
    json_text(&json, "version", BENCHDB_VERSION);
    json_number(&json, "time", report->time);
    write_runs(&json, &report->annotated->history);
    json_begin_array(&json, "filters");
    for (size_t i = 0; i < report->filters->count; i++)
        json_text(&json, NULL, report->filters->items[i]);
    json_end_array(&json);
    write_series(&json, report);
    write_report_profiles(&json, report);
    json_boolean(&json, "hasOlderComparisons", report->has_older_comparisons);
    json_begin_array(&json, "comparisons");
    for (size_t i = 0; i < report->comparisons->count; i++)
        write_comparison(&json, &report->comparisons->items[i]);
    json_end_array(&json);
    json_begin_array(&json, "rankings");
    for (size_t i = 0; i < report->rankings->count; i++)
        write_ranking(&json, report->comparisons, &report->rankings->items[i]);
    json_end_array(&json);
    json_end_object(&json);
}

/* In the page, {{NAME}} stands for the asset of that name, and {{data}} for the data. */
void write_report(FILE *out, const struct report *report)
{
    const char *page = asset_report_page;
    for (const char *mark; (mark = strstr(page, "{{")); page = strstr(mark, "}}") + 2) {
        fwrite(page, 1, mark - page, out);
        char *name = xstrndup(mark + 2, strcspn(mark + 2, "}"));
        if (strcmp(name, "data") == 0)
            write_data(out, report);
        for (const struct embedded_file *asset = asset_files; asset->name; asset++) {
            if (strcmp(asset->name, name) == 0)
                fputs(asset->text, out);
        }
        free(name);
    }
    fputs(page, out);
}
