#include "history/lines.h"

#include "base/buffer.h"

const char *history_branch_of(const struct history *history, const struct run *run)
{
    return run->git_branch && history->main_branch ? run->git_branch : history->main_branch;
}

static const char *find_main_branch(const struct history *history)
{
    const char *first = NULL;
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct run *run = history->runs.items[i];
        if (!run->git_branch || !run->in_history.is_selected)
            continue;
        if (is_usual_main_branch(run->git_branch))
            return run->git_branch;
        first = first ? first : run->git_branch;
    }
    return first;
}

/* What tells apart the benchmarks that are named only by their command. NULL is unknown, or does not matter. */
struct variant {
    const char *folder, *input;
};

static struct variant variant_of(const struct history_point *point, struct variant otherwise)
{
    const struct recipe *recipe = point->setup ? &point->setup->recipe : NULL;
    if (!recipe || !recipe->command || recipe->name)
        return otherwise;
    const char *input = recipe->input ? recipe->input : "";
    while (strncmp(input, "./", 2) == 0)
        input += 2;
    return (struct variant){recipe->folder ? recipe->folder : otherwise.folder, input};
}

static void add_qualifier(struct buffer *text, const char *lead, const char *value)
{
    buffer_printf(text, "%s%s%s", text->length ? ", " : "", lead, value);
}

/* A run that does not say, such as an imported one or one with a given name, continues the first that does. */
static void split_series(struct history *history, const struct history_series *whole)
{
    struct variant first = {0};
    for (size_t i = whole->points.count; i-- > 0;)
        first = variant_of(&whole->points.items[i], first);
    struct name_set lines = {0};
    struct buffer text = {0};
    size_t start = history->series.count;
    for (size_t i = 0; i < whole->points.count; i++) {
        const struct history_point *point = &whole->points.items[i];
        const char *branch = history_branch_of(history, point->run);
        struct variant variant = variant_of(point, first);
        buffer_set_length(&text, 0);
        if (!same_text(branch, history->main_branch))
            add_qualifier(&text, "branch ", branch);
        if (!same_text(variant.folder, first.folder))
            add_qualifier(&text, "folder ", variant.folder);
        if (!same_text(variant.input, first.input))
            add_qualifier(&text, *variant.input ? "input " : "no input", variant.input);
        if (!point->run->is_mainline)
            add_qualifier(&text, "not mainline", "");
        size_t number = start + name_set_add(&lines, buffer_text(&text));
        if (number == history->series.count) {
            struct history_series line = *whole;
            memset(&line.points, 0, sizeof line.points);
            line.branch = branch;
            line.line = name_set_keep(&history->texts, buffer_text(&text));
            char *where = text.length ? xasprintf("%s (%s)", line.machine, line.line) : NULL;
            line.where = where ? name_set_keep(&history->texts, where) : line.machine;
            free(where);
            line.is_aside = !point->run->is_mainline;
            *PUSH(history->series) = line;
        }
        *PUSH(history->series.items[number].points) = *point;
    }
    buffer_free(&text);
    name_set_free(&lines);
}

/* A file of format 1 kept less of a recipe, and no folder. */
static bool recipes_differ(const struct recipe *a, const struct recipe *b)
{
    const char *const texts[][2] = {{a->command, b->command}, {a->folder, b->folder},   {a->input, b->input},
                                    {a->setup, b->setup},     {a->prepare, b->prepare}, {a->cpus, b->cpus}};
    bool differ = a->shell != b->shell || a->environment.count != b->environment.count;
    for (size_t i = 0; !differ && i < COUNT_OF(texts); i++)
        differ = !same_text(texts[i][0], texts[i][1]);
    for (size_t i = 0; !differ && i < a->environment.count; i++)
        differ = !same_text(a->environment.items[i], b->environment.items[i]);
    return differ && !a->folder == !b->folder;
}

static void mark_new_recipes(struct history_series *series)
{
    const struct history_setup *last = NULL;
    for (size_t i = 0; !series->is_aside && i < series->points.count; i++) {
        struct history_point *point = &series->points.items[i];
        if (!point->setup || !point->setup->recipe.command)
            continue;
        point->has_new_recipe = last && last != point->setup && recipes_differ(&last->recipe, &point->setup->recipe);
        last = point->setup;
    }
}

static int claim_to_lead(const struct history_series *series)
{
    const struct history_setup *setup = history_newest_setup(series);
    bool is_declared = setup && setup->primary_metric && metric_is_variant(series->metric.name, setup->primary_metric);
    return 4 * is_declared + 2 * same_text(series->metric.name, metric_wall_time.name) +
           (series->metric.direction != DIRECTION_NONE);
}

/* Of the metrics that were selected, so that --metric overrides it. */
static void choose_primary_metrics(struct history *history)
{
    struct history_series *series = history->series.items;
    for (size_t from = 0, to = 0; from < history->series.count; from = to) {
        size_t best = from;
        for (; to < history->series.count && history_same_line(&series[from], &series[to]); to++)
            best = claim_to_lead(&series[to]) > claim_to_lead(&series[best]) ? to : best;
        series[best].is_primary = true;
    }
}

void history_split(struct history *history, bool as_one)
{
    for (size_t i = 0; as_one && i < history->runs.count; i++)
        history->runs.items[i]->is_mainline = true;
    if (!as_one) {
        history->main_branch = find_main_branch(history);
        struct history whole = {.series = history->series};
        memset(&history->series, 0, sizeof history->series);
        for (size_t i = 0; i < whole.series.count; i++)
            split_series(history, &whole.series.items[i]);
        history_free(&whole);
    }
    for (size_t i = 0; i < history->series.count; i++)
        mark_new_recipes(&history->series.items[i]);
    history_sort_series(history);
    choose_primary_metrics(history);
    history_sort_series(history);
}
