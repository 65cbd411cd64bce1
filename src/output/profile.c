#include "output/profile.h"

#include <math.h>

#include "base/escape.h"
#include "base/number.h"
#include "model/profile.h"

enum { TOP_ROWS = 10, MOST_BENCHMARKS = 10 };

static int by_self(const void *left, const void *right)
{
    const struct profile_function *a = left, *b = right;
    return a->self != b->self ? (a->self > b->self ? -1 : 1) : strcmp(a->name, b->name);
}

/* Shallow copies, the largest first. The caller frees the array. */
static struct profile_function *by_own_cost(const struct profile *profile)
{
    struct profile_function *sorted = xcalloc(profile->functions.count + 1, sizeof *sorted);
    for (size_t i = 0; i < profile->functions.count; i++)
        sorted[i] = profile->functions.items[i];
    qsort(sorted, profile->functions.count, sizeof *sorted, by_self);
    return sorted;
}

static struct number_text share_text(double part, double whole)
{
    struct number_text share;
    snprintf(share.text, sizeof share.text, "%.1f%%", whole > 0 ? 100 * part / whole : 0);
    return share;
}

static void print_profile(FILE *out, enum format format, const struct profile *profile, const char *benchmark)
{
    char *heading = benchmark ? xasprintf("Where in %s", benchmark) : xstrdup("Where");
    const struct column columns[] = {
        {heading, .shrinks = true}, {"self", .right = true}, {"share", .right = true}, {"with callees", .right = true}};
    fputc('\n', out);
    struct table *table = table_open(out, format, columns, COUNT_OF(columns));
    struct profile_function *sorted = by_own_cost(profile);
    double whole = profile_whole(profile), rest = 0;
    size_t others = 0;
    for (size_t i = 0; i < profile->functions.count && sorted[i].self > 0; i++) {
        if (i >= TOP_ROWS) {
            rest += sorted[i].self;
            others++;
            continue;
        }
        char *title = function_title(sorted[i].name, sorted[i].object, same_text(sorted[i].object, profile->program));
        table_add_row(table, (struct cell[]){cell_text(title), cell_real(sorted[i].self, profile->unit),
                                             cell_text(share_text(sorted[i].self, whole).text),
                                             cell_real(sorted[i].total, profile->unit)});
        free(title);
    }
    char *title = xasprintf("%zu other function%s", others, others == 1 ? "" : "s");
    if (others)
        table_add_row(table, (struct cell[]){cell_styled(cell_text(title), STYLE_FAINT), cell_real(rest, profile->unit),
                                             cell_text(share_text(rest, whole).text), cell_text(NULL)});
    table_close(table);
    free(title);
    free(sorted);
    free(heading);
}

static size_t count_profiles(const struct run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->benchmarks.count; i++)
        count += run->benchmarks.items[i]->profile != NULL;
    return count;
}

void print_top_functions(FILE *out, enum format format, const struct run *run)
{
    size_t count = count_profiles(run), shown = 0;
    for (size_t i = 0; i < run->benchmarks.count && shown < MOST_BENCHMARKS; i++) {
        const struct benchmark *benchmark = run->benchmarks.items[i];
        if (benchmark->profile)
            print_profile(out, format, benchmark->profile, count > 1 ? benchmark->name : NULL);
        shown += benchmark->profile != NULL;
    }
    if (shown < count)
        fprintf(out, "\n`benchdb show %lld:BENCHMARK` has the other %zu profiles.\n", (long long)run->id,
                count - shown);
}

void write_run_functions(struct json *json, const struct run *run)
{
    if (!count_profiles(run))
        return;
    json_begin_array(json, "functions");
    for (size_t b = 0; b < run->benchmarks.count; b++) {
        const struct profile *profile = run->benchmarks.items[b]->profile;
        struct profile_function *sorted = profile ? by_own_cost(profile) : NULL;
        for (size_t i = 0; profile && i < profile->functions.count; i++) {
            json_begin_object(json, NULL);
            json_text(json, "benchmark", run->benchmarks.items[b]->name);
            json_text(json, "function", sorted[i].name);
            json_text(json, "object", sorted[i].object);
            json_text(json, "unit", profile->unit);
            json_number(json, "self", sorted[i].self);
            json_number(json, "total", sorted[i].total);
            json_end_object(json);
        }
        free(sorted);
    }
    json_end_array(json);
}

/* The format has no way to escape its separator. */
static void add_folded_name(struct buffer *line, const char *name)
{
    size_t start = line->length;
    escape_terminal(line, name);
    for (size_t i = start; i < line->length; i++) {
        if (line->data[i] == ';')
            line->data[i] = ',';
    }
}

static void fold_profile(FILE *out, const struct profile *profile, const char *benchmark)
{
    const struct profile_frame *frames = profile->frames.items;
    ARRAY(uint32_t) stack = {0};
    struct buffer line = {0};
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        double weight = round(frames[i].self * (same_text(profile->unit, "s") ? 1e9 : 1));
        if (weight < 1)
            continue;
        for (uint32_t at = i; at != NO_CALLER; at = frames[at].caller)
            *PUSH(stack) = frames[at].function;
        line.length = 0;
        add_folded_name(&line, benchmark ? benchmark : "");
        while (stack.count) {
            const struct profile_function *function = &profile->functions.items[stack.items[--stack.count]];
            buffer_add_text(&line, line.length ? ";" : "");
            add_folded_name(&line, function->name);
            if (same_text(function->name, FUNCTION_UNNAMED)) {
                buffer_add_char(&line, ' ');
                add_folded_name(&line, function->object);
            }
        }
        fprintf(out, "%s %.0f\n", buffer_text(&line), weight);
    }
    free(stack.items);
    buffer_free(&line);
}

bool write_folded_stacks(FILE *out, const struct run *run, struct error *err)
{
    size_t count = count_profiles(run);
    for (size_t i = 0; i < run->benchmarks.count; i++) {
        const struct benchmark *benchmark = run->benchmarks.items[i];
        if (benchmark->profile)
            fold_profile(out, benchmark->profile, count > 1 ? benchmark->name : NULL);
    }
    return count || error_input(err, "run %lld has no profile; measure with --profile", (long long)run->id);
}
