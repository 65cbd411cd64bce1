#include "output/run.h"

#include <math.h>

#include "base/number.h"
#include "output/profile.h"
#include "output/run_document.h"
#include "store/rows.h"
#include "store/run_reader.h"

enum { MOST_CAVEATS_OF_A_KIND = 4 };

static void end_line(enum format format)
{
    /* Markdown joins lines unless a blank one parts them. */
    fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
}

static void print_heading(const struct run *run, const struct rows *progress, enum format format)
{
    const char *label = run->label;
    print_styled(stdout, format, STYLE_STRONG, "Run %lld%s%s%s", (long long)run->id, label ? " (" : "",
                 label ? label : "", label ? ")" : "");
    if (run->command)
        print_styled(stdout, format, STYLE_PLAIN, ": %s", run->command);
    end_line(format);
    long long complete = rows_get(progress, "complete").integer, planned = rows_get(progress, "planned").integer;
    if (run->state != RUN_COMPLETE) {
        print_styled(stdout, format, STYLE_BAD, "%s", run_state_names[run->state]);
        print_styled(stdout, format, STYLE_FAINT, " after %lld of %lld executions", complete, planned);
    } else if (run->collector) {
        print_styled(stdout, format, STYLE_FAINT, "%lld execution%s", complete, complete == 1 ? "" : "s");
    } else {
        print_styled(stdout, format, STYLE_FAINT, "from %s", run->source ? run->source : "an import");
    }
    print_styled(stdout, format, STYLE_FAINT, " · %s · %s", local_time(run->time).text, run->machine);
    if (run->git_commit)
        print_styled(stdout, format, STYLE_FAINT, " · %.10s%s", run->git_commit,
                     run->git_dirty == GIT_DIRTY ? " (dirty)" : "");
    end_line(format);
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
            char spread[32] = "";
            if (isfinite(statistics->stddev / statistics->mean))
                snprintf(spread, sizeof spread, "%.1f%%", 100 * statistics->stddev / fabs(statistics->mean));
            enum style style = leads ? STYLE_STRONG : STYLE_PLAIN;
            table_add_row(table, (struct cell[]){
                                     cell_text(leads ? shown[i]->benchmark->name : NULL),
                                     cell_styled(cell_text(shown[i]->metric.name), style),
                                     cell_styled(cell_real(statistics->median, unit), style),
                                     cell_real(statistics->mean, unit),
                                     cell_text(spread),
                                     cell_real(statistics->min, unit),
                                     cell_real(statistics->max, unit),
                                     statistics->n ? cell_integer(statistics->n) : cell_text(NULL),
                                 });
        }
        table_close(table);
    }
    free(shown);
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

static bool print_for_people(struct store *store, const struct run *run, enum format format, struct error *err)
{
    struct rows *progress = store_rows(store, ROWS_RUN_PROGRESS, run->id);
    if (rows_next(progress))
        print_heading(run, progress, format);
    print_statistics(run, format);
    print_ratios(run, format);
    print_top_functions(stdout, format, run);
    fputs(run->caveats.count ? "\n" : "", stdout);
    for (enum caveat_kind kind = 0; caveat_names[kind]; kind++)
        print_caveats_of_kind(run, kind, format);
    return rows_close(progress, err);
}

bool print_run(struct store *store, int64_t run_id, const char *only, enum format format, struct error *err)
{
    if (!store_begin_reading(store, err))
        return false;
    struct run *run = store_read_run(store, run_id, RUN_STATISTICS, only, err);
    bool ok = run;
    if (ok && format == FORMAT_CSV)
        write_statistics_table(run, stdout);
    else if (ok)
        ok = format == FORMAT_JSON ? write_run_document(store, run, false, stdout, err)
                                   : print_for_people(store, run, format, err);
    run_free(run);
    return store_end(store, ok, err);
}
