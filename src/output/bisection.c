#include "output/bisection.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "git/git.h"
#include "output/json.h"
#include "output/profile.h"

#define MOST_LISTED 10

static const struct column step_columns[] = {
    {.name = "commit"},    {.name = "base_commit"}, {.name = "verdict"}, {.name = "ratio"},
    {.name = "ratio_low"}, {.name = "ratio_high"},  {.name = "run_id"},  {.name = "base_run_id"},
};

static void fill_step(const struct commit_trial *trial, struct cell *cells)
{
    const struct cell row[] = {
        cell_text(trial->candidate),
        cell_text(trial->base),
        cell_text(trial->skipped ? "skipped" : verdict_names[trial->verdict]),
        cell_real(trial->ratio.estimate, NULL),
        cell_real(trial->ratio.low, NULL),
        cell_real(trial->ratio.high, NULL),
        trial->skipped ? cell_text(NULL) : cell_integer(trial->run_ids[CANDIDATE]),
        trial->skipped ? cell_text(NULL) : cell_integer(trial->run_ids[BASE]),
    };
    memcpy(cells, row, sizeof row);
}

static char *subject_of(const char *commit)
{
    struct error unused;
    const char *const show[] = {"log", "-1", "--no-show-signature", "--format=%s", commit, "--", NULL};
    char *subject = git_output(NULL, show, &unused);
    return subject ? subject : xstrdup("");
}

static bool names_one_commit(const struct culprit *culprit)
{
    return culprit->status == CULPRIT_FOUND && culprit->first_slow == culprit->last_fast + 1;
}

static struct interval step_ratio(const struct bisection_record *record, const struct culprit *culprit)
{
    double low = slowdown_ratio(record, culprit->step.low), high = slowdown_ratio(record, culprit->step.high);
    if (culprit->status == CULPRIT_STOPPED)
        return (struct interval){NAN, NAN, NAN};
    return (struct interval){slowdown_ratio(record, culprit->step.estimate), record->worse_is_lower ? high : low,
                             record->worse_is_lower ? low : high};
}

static void print_document(const struct bisection_record *record)
{
    const struct strings *commits = &record->commits;
    const struct culprit *culprit = &record->culprit;
    const char *commit = names_one_commit(culprit) ? commits->items[culprit->first_slow] : NULL;
    char *subject = commit ? subject_of(commit) : NULL;
    struct interval ratio = step_ratio(record, culprit);
    struct json json = {.out = stdout, .indented_depth = 2};
    json_begin_object(&json, NULL);
    json_text(&json, "commit", commit);
    json_text(&json, "subject", subject);
    json_text(&json, "benchmark", record->benchmark);
    json_text(&json, "metric", record->metric);
    json_number(&json, "ratio", ratio.estimate);
    json_number(&json, "ratio_low", ratio.low);
    json_number(&json, "ratio_high", ratio.high);
    json_number(&json, "total_ratio", slowdown_ratio(record, culprit->total.estimate));
    json_text(&json, "last_fast_commit", commits->items[culprit->last_fast]);
    json_begin_array(&json, "candidates");
    for (size_t i = culprit->last_fast + 1; i <= culprit->first_slow; i++)
        json_text(&json, NULL, commits->items[i]);
    json_end_array(&json);
    json_begin_array(&json, "functions");
    write_function_changes(&json, record->functions, NULL);
    json_end_array(&json);
    json_begin_array(&json, "steps");
    for (size_t i = 0; i < record->trials.count; i++) {
        struct cell cells[COUNT_OF(step_columns)];
        fill_step(&record->trials.items[i], cells);
        json_begin_object(&json, NULL);
        json_row(&json, step_columns, cells, COUNT_OF(cells));
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
    free(subject);
}

static void print_steps(const struct bisection_record *record)
{
    struct table *table = table_open(stdout, FORMAT_CSV, step_columns, COUNT_OF(step_columns));
    for (size_t i = 0; i < record->trials.count; i++) {
        struct cell cells[COUNT_OF(step_columns)];
        fill_step(&record->trials.items[i], cells);
        table_add_row(table, cells);
    }
    table_close(table);
}

static const char *heading(const struct culprit *culprit)
{
    if (culprit->status == CULPRIT_STOPPED)
        return "Stopped early. The first slow commit is among:";
    if (culprit->status == CULPRIT_UNCONFIRMED)
        return "No commit is clearly slower than the one before: the slowdown may be gradual, or need a longer "
               "--max-time. Half of it is reached at:";
    return names_one_commit(culprit) ? "The first slow commit is"
                                     : "Commits had to be skipped. The first slow commit is among:";
}

static void print_answer(const struct bisection_record *record, enum format format)
{
    const struct strings *commits = &record->commits;
    const struct culprit *culprit = &record->culprit;
    print_styled(stdout, format, STYLE_PLAIN, "%s", heading(culprit));
    for (size_t i = culprit->last_fast + 1; i <= culprit->first_slow; i++) {
        fputs(format == FORMAT_MARKDOWN ? "\n- " : "\n  ", stdout);
        if (i == culprit->last_fast + MOST_LISTED && i < culprit->first_slow) {
            printf("%zu more, up to ", culprit->first_slow - i);
            i = culprit->first_slow;
        }
        char *subject = subject_of(commits->items[i]);
        print_styled(stdout, format, STYLE_STRONG, "%s %s", commits->items[i], subject);
        free(subject);
    }
    fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", stdout);
    if (culprit->status == CULPRIT_STOPPED)
        return;
    struct interval ratio = step_ratio(record, culprit);
    print_styled(stdout, format, STYLE_PLAIN, "%s of %s: %s there (%s to %s), %s over the whole range.", record->metric,
                 record->benchmark, change_text(ratio.estimate).text, change_text(ratio.low).text,
                 change_text(ratio.high).text, change_text(slowdown_ratio(record, culprit->total.estimate)).text);
    if (culprit->status == CULPRIT_FOUND && culprit->step.high < culprit->total.low * 0.75)
        print_styled(stdout, format, STYLE_WARNING, " Other commits add the rest.");
    fputc('\n', stdout);
    if (record->functions)
        print_function_changes(stdout, format, record->functions, NULL, 'B', false);
}

void print_bisection(const struct bisection_record *record, enum format format)
{
    if (format == FORMAT_JSON)
        print_document(record);
    else if (format == FORMAT_CSV)
        print_steps(record);
    else
        print_answer(record, format);
}
