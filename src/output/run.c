#include "output/run.h"

#include <math.h>

#include "base/number.h"
#include "output/bar.h"
#include "output/profile.h"
#include "output/run_document.h"
#include "store/rows.h"
#include "store/run_reader.h"

enum { MOST_CAVEATS_OF_A_KIND = 4, MOST_BENCHMARKS_IN_FULL = 4 };

static void end_line(enum format format)
{
    /* Markdown joins lines unless a blank one parts them. */
    fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
}

static void print_heading(const struct run *run, const struct rows *progress, enum format format)
{
    const char *label = run->label;
    struct buffer line = {0};
    buffer_printf(&line, "Run %lld%s%s%s%s%s", (long long)run->id, label ? " (" : "", label ? label : "",
                  label ? ")" : "", run->command ? ": " : "", run->command ? run->command : "");
    print_sentence(stdout, format, STYLE_STRONG, buffer_text(&line));
    end_line(format);
    buffer_set_length(&line, 0);
    long long complete = rows_get(progress, "complete").integer, planned = rows_get(progress, "planned").integer;
    if (run->state != RUN_COMPLETE)
        buffer_printf(&line, "%s after %lld of %lld executions", run_state_names[run->state], complete, planned);
    else if (run->collector)
        buffer_printf(&line, "%lld execution%s", complete, complete == 1 ? "" : "s");
    else
        buffer_printf(&line, "from %s", run->source ? run->source : "an import");
    buffer_printf(&line, " · %s · %s", local_time(run->time).text, run->machine);
    if (run->git_commit)
        buffer_printf(&line, " · %.10s%s", run->git_commit, run->git_dirty == GIT_DIRTY ? " (dirty)" : "");
    print_sentence(stdout, format, run->state == RUN_COMPLETE ? STYLE_FAINT : STYLE_BAD, buffer_text(&line));
    end_line(format);
    buffer_free(&line);
}

static struct number_text spread_text(const struct statistics *statistics)
{
    struct number_text spread = {0};
    if (isfinite(statistics->stddev / statistics->mean))
        snprintf(spread.text, sizeof spread.text, "%.1f%%", 100 * statistics->stddev / fabs(statistics->mean));
    return spread;
}

static char *pairs_text(const struct pairs *pairs)
{
    struct buffer text = {0};
    for (size_t i = 0; i < pairs->count; i++)
        buffer_printf(&text, "%s%s=%s", i ? " " : "", pairs->items[i].key, pairs->items[i].value);
    return buffer_take(&text);
}

static void print_statistics(const struct run *run, enum format format)
{
    const struct column columns[] = {
        {"benchmark", .audience = run->benchmarks.count > 1 ? FOR_ALL : FOR_PROGRAMS, .shrinks = true},
        {.name = "metric"},
        {"median", .right = true},
        {"mean", .right = true},
        {"stddev", .right = true},
        {"min", .right = true},
        {"max", .right = true},
        {"n", .right = true},
    };
    const struct series **shown = series_to_show(run);
    if (*shown) {
        fputs(format == FORMAT_TEXT ? "\n" : "", stdout);
        struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
        for (size_t i = 0; shown[i]; i++) {
            const struct statistics *statistics = shown[i]->statistics;
            const char *unit = shown[i]->metric.unit;
            bool leads = !i || shown[i - 1]->benchmark != shown[i]->benchmark;
            struct number_text spread = spread_text(statistics);
            enum style style = leads ? STYLE_STRONG : STYLE_PLAIN;
            table_add_row(table, (struct cell[]){
                                     cell_text(leads ? shown[i]->benchmark->name : NULL),
                                     cell_styled(cell_text(shown[i]->metric.name), style),
                                     cell_styled(cell_real(statistics->median, unit), style),
                                     cell_real(statistics->mean, unit),
                                     cell_text(spread.text),
                                     cell_real(statistics->min, unit),
                                     cell_real(statistics->max, unit),
                                     statistics->n ? cell_integer(statistics->n) : cell_text(NULL),
                                 });
        }
        table_close(table);
    }
    free(shown);
}

/* Many benchmarks, or the values of a scan, read best side by side. */
static bool is_overview(const struct run *run)
{
    return run->benchmarks.count > MOST_BENCHMARKS_IN_FULL ||
           (run->benchmarks.count > 1 && run->benchmarks.items[0]->parameters.count);
}

/* The values of a scan, if they tell all the benchmarks apart. */
static bool is_one_scan(const struct run *run)
{
    struct name_set keys = {0};
    for (size_t b = 0; b < run->benchmarks.count && run->benchmarks.items[b]->recipe && run->command; b++) {
        char *key = pairs_text(&run->benchmarks.items[b]->parameters);
        if (*key)
            name_set_add(&keys, key);
        free(key);
    }
    bool is_scan = keys.names.count == run->benchmarks.count;
    name_set_free(&keys);
    return is_scan;
}

static void print_overview(const struct run *run, enum format format)
{
    ARRAY(const struct series *) rows = {0};
    bool metrics_differ = false, is_scan = is_one_scan(run);
    double largest = 0;
    for (size_t b = 0; b < run->benchmarks.count; b++) {
        const struct benchmark *benchmark = run->benchmarks.items[b];
        const struct series *series = benchmark_find_series(benchmark, benchmark_primary_metric(benchmark));
        if (!series || !series->statistics || benchmark->has_cases)
            continue;
        metrics_differ |= rows.count && !same_text(series->metric.name, rows.items[0]->metric.name);
        largest = fmax(largest, series->statistics->median);
        *PUSH(rows) = series;
    }
    const struct column columns[] = {
        {"benchmark", .shrinks = true},
        {"metric", .audience = metrics_differ ? FOR_ALL : FOR_PROGRAMS},
        {"median", metrics_differ || !rows.count ? NULL : rows.items[0]->metric.name, .right = true},
        {"stddev", .right = true},
        {"min", .right = true},
        {"max", .right = true},
        {"n", .right = true},
        {"", .audience = metrics_differ ? FOR_PROGRAMS : FOR_ALL},
    };
    fputs(format == FORMAT_TEXT ? "\n" : "", stdout);
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < rows.count; i++) {
        const struct series *series = rows.items[i];
        const struct statistics *of = series->statistics;
        const char *unit = series->metric.unit;
        char *name = is_scan ? pairs_text(&series->benchmark->parameters) : xstrdup(series->benchmark->name);
        struct number_text spread = spread_text(of), bar = bar_text(of->median / largest);
        table_add_row(table, (struct cell[]){cell_text(name), cell_text(series->metric.name),
                                             cell_real(isnan(of->median) ? of->mean : of->median, unit),
                                             cell_text(spread.text), cell_real(of->min, unit), cell_real(of->max, unit),
                                             of->n ? cell_integer(of->n) : cell_text(NULL), cell_text(bar.text)});
        free(name);
    }
    table_close(table);
    free((void *)rows.items);
}

static void print_ratios(const struct run *run, enum format format)
{
    bool any = false;
    for (size_t b = 0; b < run->benchmarks.count; b++) {
        const struct benchmark *benchmark = run->benchmarks.items[b];
        for (size_t i = 0; i < benchmark->ratios.count; i++, any = true) {
            const struct derived_ratio *ratio = &benchmark->ratios.items[i];
            fputs(i ? " · " : any && format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
            if (!i && run->benchmarks.count > 1)
                print_styled(stdout, format, STYLE_FAINT, "%s: ", benchmark->name);
            bool is_rate = strstr(ratio->name, "-rate") != NULL;
            print_styled(stdout, format, STYLE_PLAIN, "%s %s%.2f%s", ratio->name, ratio->same_execution ? "" : "~",
                         ratio->value * (is_rate ? 100 : 1), is_rate ? "%" : "");
        }
    }
    fputs(any ? "\n" : "", stdout);
}

/* Those that only list events share a line. */
static void print_caveats_of_kind(const struct run *run, enum caveat_kind kind, enum format format)
{
    struct buffer line = {0};
    const char *advice = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->caveats.count; i++) {
        const struct caveat *caveat = &run->caveats.items[i];
        const char *metric = caveat->metric, *benchmark = run->benchmarks.count > 1 ? caveat->benchmark : NULL;
        if (caveat->kind != kind)
            continue;
        if (kind == CAVEAT_NOT_SUPPORTED && metric && strncmp(caveat->message, metric, strlen(metric)) == 0) {
            buffer_printf(&line, "%s%s", line.length ? ", " : "", metric);
            advice = advice ? advice : caveat->message + strlen(metric);
        } else if (count++ < MOST_CAVEATS_OF_A_KIND) {
            char *text = benchmark ? xasprintf("%s: %s", benchmark, caveat->message) : xstrdup(caveat->message);
            print_caveat(stdout, format, caveat_names[kind], text);
            free(text);
        }
    }
    if (advice)
        buffer_add_text(&line, advice);
    else if (count > MOST_CAVEATS_OF_A_KIND)
        buffer_printf(&line, "and %zu more, which `benchdb export caveats` lists", count - MOST_CAVEATS_OF_A_KIND);
    if (line.length)
        print_caveat(stdout, format, caveat_names[kind], line.data);
    buffer_free(&line);
}

static bool counted_default_events(const struct run *run)
{
    const struct recipe *recipe = run->benchmarks.count ? run->benchmarks.items[0]->recipe : NULL;
    return recipe && !recipe->events.count && !recipe->energy;
}

static bool print_for_people(struct store *store, const struct run *run, enum format format, bool every_metric,
                             struct error *err)
{
    struct rows *progress = store_rows(store, ROWS_RUN_PROGRESS, run->id);
    if (rows_next(progress))
        print_heading(run, progress, format);
    if (!every_metric && is_overview(run)) {
        print_overview(run, format);
    } else {
        print_statistics(run, format);
        print_ratios(run, format);
    }
    print_top_functions(stdout, format, run);
    bool hides_unsupported = !every_metric && counted_default_events(run), has_caveats = false;
    for (enum caveat_kind kind = 0; caveat_names[kind]; kind++) {
        if (!caveats_have(&run->caveats, kind) || (kind == CAVEAT_NOT_SUPPORTED && hides_unsupported))
            continue;
        fputs(has_caveats ? "" : "\n", stdout);
        has_caveats = true;
        print_caveats_of_kind(run, kind, format);
    }
    return rows_close(progress, err);
}

bool print_run(struct store *store, int64_t run_id, const char *only, enum format format, bool every_metric,
               struct error *err)
{
    if (!store_begin_reading(store, err))
        return false;
    struct run *run = store_read_run(store, run_id, RUN_STATISTICS, only, err);
    bool ok = run;
    if (ok && format == FORMAT_CSV)
        write_statistics_table(run, stdout);
    else if (ok)
        ok = format == FORMAT_JSON ? write_run_document(store, run, false, stdout, err)
                                   : print_for_people(store, run, format, every_metric, err);
    run_free(run);
    return store_end(store, ok, err);
}
