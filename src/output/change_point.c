#include "output/change_point.h"

#include "base/buffer.h"

enum style change_point_style(const struct change_point *point)
{
    if (point->series->metric.direction == DIRECTION_NONE)
        return STYLE_WARNING;
    return change_point_is_worse(point) ? STYLE_BAD : STYLE_GOOD;
}

char *change_point_words(const struct annotated_history *annotated, const struct change_point *point)
{
    struct buffer words = {0};
    struct change left = change_point_remainder(point);
    buffer_add_text(&words, change_point_verdict(point));
    if (point->left.fate == FATE_UNDONE)
        buffer_add_text(&words, ", later undone");
    else if (point->left.fate == FATE_UNDOING)
        buffer_add_text(&words, ", going back");
    else if (left.before != point->change->before || left.after != point->change->after)
        buffer_printf(&words, ", net %s", change_point_size(&(struct change_point){.change = &left}).text);
    if (annotated->presence.series[point->series - annotated->history.series.items].is_retired)
        buffer_add_text(&words, ", retired");
    if (change_point_has_new_recipe(point))
        buffer_add_text(&words, ", new recipe");
    return words.data;
}

struct number_text short_commit(const struct run *run)
{
    struct number_text name = {""};
    if (run->git_commit) {
        bool is_hash = strlen(run->git_commit) > 12 && !run->git_commit[strspn(run->git_commit, "0123456789abcdef")];
        snprintf(name.text, sizeof name.text, "%.*s%s", is_hash ? 8 : 29, run->git_commit,
                 run->git_dirty == GIT_DIRTY ? "+" : "");
    }
    return name;
}

struct number_text change_point_commits(const struct change_point *point)
{
    struct number_text from = short_commit(point->previous_run), to = short_commit(point->run), range;
    if (!*from.text || !*to.text)
        return to;
    if (strcmp(from.text, to.text) == 0)
        snprintf(range.text, sizeof range.text, "%.30s (same commit)", to.text);
    else
        snprintf(range.text, sizeof range.text, "%.30s..%.30s", from.text, to.text);
    return range;
}
