/* A stored run for people: a heading, its statistics, ratios and caveats. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "cli/database.h"
#include "output/rows.h"
#include "output/run_document.h"
#include "store/runs.h"

enum { MOST_CAVEATS_OF_A_KIND = 4 };

static void end_line(enum format format)
{
    /* Markdown joins lines unless a blank one parts them. */
    fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
}

static void print_title(const struct rows *run, enum format format)
{
    const char *label = rows_get(run, "label").text, *command = rows_get(run, "command").text;
    print_styled(stdout, format, STYLE_STRONG, "Run %lld%s%s%s", (long long)rows_get(run, "run_id").integer,
                 label ? " (" : "", label ? label : "", label ? ")" : "");
    if (command)
        print_styled(stdout, format, STYLE_PLAIN, ": %s", command);
    end_line(format);
}

static void print_circumstances(const struct rows *run, const struct rows *progress, enum format format)
{
    const char *state = rows_get(run, "state").text, *commit = rows_get(run, "git_commit").text;
    const char *source = rows_get(run, "source").text;
    long long complete = rows_get(progress, "complete").integer, planned = rows_get(progress, "planned").integer;
    if (strcmp(state, "complete") != 0) {
        print_styled(stdout, format, STYLE_BAD, "%s", state);
        print_styled(stdout, format, STYLE_FAINT, " after %lld of %lld executions", complete, planned);
    } else if (rows_get(run, "collector").text) {
        print_styled(stdout, format, STYLE_FAINT, "%lld execution%s", complete, complete == 1 ? "" : "s");
    } else {
        print_styled(stdout, format, STYLE_FAINT, "from %s", source ? source : "an import");
    }
    print_styled(stdout, format, STYLE_FAINT, " · %s · %s", local_time(rows_get(run, "time").real).text,
                 rows_get(run, "machine").text);
    if (commit)
        print_styled(stdout, format, STYLE_FAINT, " · %.10s%s", commit,
                     rows_get(run, "git_dirty").integer ? " (dirty)" : "");
    end_line(format);
}

static bool print_heading(struct store *store, int64_t run_id, enum format format, struct error *err)
{
    struct rows *run = store_rows(store, ROWS_RUN, run_id), *progress = store_rows(store, ROWS_RUN_PROGRESS, run_id);
    if (rows_next(run) && rows_next(progress)) {
        print_title(run, format);
        print_circumstances(run, progress, format);
    }
    bool ok = rows_close(progress, err);
    return rows_close(run, err) && ok;
}

static bool print_statistics(struct rows *stats, bool several, enum format format, struct error *err)
{
    const struct column columns[] = {
        {"benchmark", .audience = several ? FOR_ALL : FOR_PROGRAMS, .shrinks = true},
        {.name = "metric"},
        {"median", .right = true},
        {"mean", .right = true},
        {"stddev", .right = true},
        {"min", .right = true},
        {"max", .right = true},
        {"n", .right = true},
    };
    struct table *table = NULL;
    char *previous = NULL;
    while (rows_next(stats)) {
        const char *benchmark = rows_get(stats, "benchmark").text, *unit = rows_get(stats, "unit").text;
        if (!table) {
            fputs(format == FORMAT_TEXT ? "\n" : "", stdout);
            table = table_open(stdout, format, columns, COUNT_OF(columns));
        }
        bool leads = !previous || strcmp(previous, benchmark) != 0;
        double mean = rows_get(stats, "mean").real, stddev = rows_get(stats, "stddev").real;
        char spread[32] = "";
        if (isfinite(stddev / mean))
            snprintf(spread, sizeof spread, "%.1f%%", 100 * stddev / fabs(mean));
        enum style style = leads ? STYLE_STRONG : STYLE_PLAIN;
        table_add_row(table, (struct cell[]){
                                 cell_text(leads ? benchmark : NULL),
                                 cell_styled(cell_text(rows_get(stats, "metric").text), style),
                                 cell_styled(cell_real(rows_get(stats, "median").real, unit), style),
                                 cell_real(mean, unit),
                                 cell_text(spread),
                                 cell_real(rows_get(stats, "min").real, unit),
                                 cell_real(rows_get(stats, "max").real, unit),
                                 cell_real(rows_get(stats, "n").real, NULL),
                             });
        replace_text(&previous, benchmark);
    }
    if (table)
        table_close(table);
    free(previous);
    return rows_close(stats, err);
}

static bool print_ratios(struct rows *ratios, bool several, enum format format, struct error *err)
{
    char *previous = NULL;
    while (rows_next(ratios)) {
        const char *benchmark = rows_get(ratios, "benchmark").text, *name = rows_get(ratios, "metric").text;
        if (previous && strcmp(previous, benchmark) == 0) {
            fputs(" · ", stdout);
        } else {
            fputs(previous && format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
            if (several)
                print_styled(stdout, format, STYLE_FAINT, "%s: ", benchmark);
        }
        bool is_rate = strstr(name, "-rate") != NULL;
        print_styled(stdout, format, STYLE_PLAIN, "%s %s%.2f%s", name,
                     rows_get(ratios, "same_execution").integer ? "" : "~",
                     rows_get(ratios, "value").real * (is_rate ? 100 : 1), is_rate ? "%" : "");
        replace_text(&previous, benchmark);
    }
    if (previous)
        fputc('\n', stdout);
    free(previous);
    return rows_close(ratios, err);
}

/* The caveats of one kind. Those that only list events share a line. */
static bool print_kind(struct rows *caveats, bool several, enum format format)
{
    char *kind = xstrdup(rows_get(caveats, "kind").text);
    bool is_list = strcmp(kind, "not_supported") == 0, more = true;
    struct buffer line = {0}, advice = {0};
    size_t count = 0;
    for (; more && strcmp(rows_get(caveats, "kind").text, kind) == 0; more = rows_next(caveats), count++) {
        const char *benchmark = rows_get(caveats, "benchmark").text, *metric = rows_get(caveats, "metric").text;
        const char *message = rows_get(caveats, "message").text;
        if (is_list && metric && strncmp(message, metric, strlen(metric)) == 0) {
            buffer_printf(&line, "%s%s", line.length ? ", " : "", metric);
            if (!advice.length)
                buffer_add_text(&advice, message + strlen(metric));
        } else if (count < MOST_CAVEATS_OF_A_KIND) {
            char *text = several && benchmark ? xasprintf("%s: %s", benchmark, message) : xstrdup(message);
            print_caveat(stdout, format, kind, text);
            free(text);
        }
    }
    if (line.length)
        buffer_add_text(&line, buffer_text(&advice));
    else if (count > MOST_CAVEATS_OF_A_KIND)
        buffer_printf(&line, "and %zu more, which `benchdb export caveats` lists", count - MOST_CAVEATS_OF_A_KIND);
    if (line.length)
        print_caveat(stdout, format, kind, line.data);
    buffer_free(&line);
    buffer_free(&advice);
    free(kind);
    return more;
}

static bool print_caveats(struct rows *caveats, bool several, enum format format, struct error *err)
{
    bool more = rows_next(caveats);
    if (more)
        fputc('\n', stdout);
    while (more)
        more = print_kind(caveats, several, format);
    return rows_close(caveats, err);
}

static bool print_for_people(struct store *store, int64_t run_id, enum format format, struct error *err)
{
    struct strings benchmarks = {0};
    bool ok = store_run_benchmarks(store, run_id, &benchmarks, err) && print_heading(store, run_id, format, err);
    bool several = benchmarks.count > 1;
    strings_free(&benchmarks);
    return ok && print_statistics(store_rows(store, ROWS_RUN_STATS, run_id), several, format, err) &&
           print_ratios(store_rows(store, ROWS_RUN_RATIOS, run_id), several, format, err) &&
           print_caveats(store_rows(store, ROWS_RUN_CAVEATS, run_id), several, format, err);
}

bool print_run(struct store *store, int64_t run_id, enum format format, struct error *err)
{
    if (!store_begin_reading(store, err))
        return false;
    bool ok = format == FORMAT_JSON  ? write_run_document(store, run_id, RUN_STATISTICS, stdout, err)
              : format == FORMAT_CSV ? print_rows(store_rows(store, ROWS_RUN_STATS, run_id), stdout, format, err)
                                     : print_for_people(store, run_id, format, err);
    return store_end(store, ok, err);
}
