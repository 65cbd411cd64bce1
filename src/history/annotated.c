#include "history/annotated.h"

#include <math.h>
#include <string.h>

#include "verdict/noise.h"
#include "model/verdict.h"
#include "output/comparison.h"

static int compare_findings(const void *left, const void *right)
{
    const struct change_point *a = left, *b = right;
    double a_size = change_size(a->change), b_size = change_size(b->change);
    if (a_size != b_size)
        return a_size > b_size ? -1 : 1;
    if (a->series != b->series)
        return a->series < b->series ? -1 : 1;
    return (a->change > b->change) - (a->change < b->change);
}

void survey_analyse(struct survey *survey, double threshold)
{
    survey->changes = xcalloc(survey->history.series.count, sizeof *survey->changes);
    for (size_t i = 0; i < survey->history.series.count; i++) {
        const struct history_series *series = &survey->history.series.items[i];
        double *values = history_values(series), grain = noise_expected(&series->metric, false).absolute;
        survey->changes[i] = find_changes(values, series->points.count, threshold, grain);
        free(values);
        for (size_t j = 0; j < survey->changes[i].found.count; j++) {
            struct change_point finding = change_point_of(series, &survey->changes[i].found.items[j]);
            if (finding.run->is_recent)
                *PUSH(survey->findings) = finding;
        }
    }
    if (survey->findings.count)
        qsort(survey->findings.items, survey->findings.count, sizeof *survey->findings.items, compare_findings);
}

void survey_free(struct survey *survey)
{
    for (size_t i = 0; survey->changes && i < survey->history.series.count; i++)
        free(survey->changes[i].found.items);
    free(survey->changes);
    free(survey->findings.items);
    history_free(&survey->history);
}

struct change_point change_point_of(const struct history_series *series, const struct change *change)
{
    return (struct change_point){series, change, series->points.items[change->index].run,
                                 series->points.items[change->previous].run};
}

bool change_point_is_worse(const struct change_point *finding)
{
    bool rose = finding->change->after > finding->change->before;
    return verdict_of_move(rose, finding->series->metric.direction) == VERDICT_WORSE;
}

const char *change_point_verdict(const struct change_point *finding)
{
    if (finding->series->metric.direction == DIRECTION_NONE)
        return "changed";
    return verdict_name(change_point_is_worse(finding) ? VERDICT_WORSE : VERDICT_BETTER);
}

enum style change_point_style(const struct change_point *finding)
{
    if (finding->series->metric.direction == DIRECTION_NONE)
        return STYLE_WARNING;
    return change_point_is_worse(finding) ? STYLE_BAD : STYLE_GOOD;
}

struct number_text change_point_size(const struct change_point *finding)
{
    const struct change *change = finding->change;
    struct number_text size;
    if (!isnan(change_ratio(change)))
        return change_text(change_ratio(change));
    snprintf(size.text, sizeof size.text, "%s 0", change->before == 0 ? "from" : "across");
    return size;
}

struct number_text short_commit(const struct history_run *run)
{
    struct number_text name = {""};
    if (run->commit) {
        bool is_hash = strlen(run->commit) > 12 && !run->commit[strspn(run->commit, "0123456789abcdef")];
        snprintf(name.text, sizeof name.text, "%.*s%s", is_hash ? 8 : 29, run->commit, run->is_dirty ? "+" : "");
    }
    return name;
}

struct number_text change_point_commits(const struct change_point *finding)
{
    struct number_text from = short_commit(finding->previous_run), to = short_commit(finding->run), range;
    if (!*from.text || !*to.text)
        return to;
    if (strcmp(from.text, to.text) == 0)
        snprintf(range.text, sizeof range.text, "%.30s (same commit)", to.text);
    else
        snprintf(range.text, sizeof range.text, "%.30s..%.30s", from.text, to.text);
    return range;
}
