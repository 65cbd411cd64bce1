/* Where a comparison's change is, function by function. */
#include <math.h>

#include "base/escape.h"
#include "base/number.h"
#include "model/profile.h"
#include "output/profile.h"

enum { MOST_ROWS = 10, MOST_TABLES = 10 };
#define NOTABLE_SHARE 0.1 /* of the whole: waiting or the kernel then has a row, changed or not */

static double size_of(const struct function_change *change)
{
    return fabs(change->candidate - change->base);
}

static struct number_text signed_number(double value, const char *unit)
{
    struct number_text number;
    snprintf(number.text, sizeof number.text, "%c%.60s", value < 0 ? '-' : '+', scaled_number(fabs(value), unit).text);
    return number;
}

static void add_function_row(struct table *table, const struct function_change *change, const char *unit)
{
    char *title = function_title(change->function, change->object, change->is_in_program);
    double half_width = (change->high - change->low) / 2;
    char *margin = isfinite(half_width) ? xasprintf("±%s", scaled_number(half_width, unit).text) : NULL;
    char *other = change->moved_with ? function_title(change->moved_with, "", true) : NULL;
    const char *direction = change->candidate > change->base ? "from" : "to";
    char *verdict = !other ? xstrdup(function_verdict_name(change->verdict))
                    : change->verdict == FUNCTION_MOVED
                        ? xasprintf("moved %s %s", direction, other)
                        : xasprintf("%s, partly moved %s %s", function_verdict_name(change->verdict), direction, other);
    enum style style = change->verdict == FUNCTION_WORSE    ? STYLE_BAD
                       : change->verdict == FUNCTION_BETTER ? STYLE_GOOD
                                                            : STYLE_PLAIN;
    table_add_row(table, (struct cell[]){
                             cell_text(title),
                             cell_real(change->base, unit),
                             cell_real(change->candidate, unit),
                             cell_styled(cell_text(signed_number(change->candidate - change->base, unit).text), style),
                             cell_text(margin),
                             cell_styled(cell_text(verdict), style),
                         });
    free(title);
    free(margin);
    free(other);
    free(verdict);
}

struct other_functions {
    size_t count;
    double base, candidate;
};

static void add_others_row(struct table *table, struct other_functions others, const char *which, const char *remark,
                           const char *unit)
{
    if (!others.count)
        return;
    char *title = xasprintf("%zu %sfunction%s", others.count, which, others.count == 1 ? "" : "s");
    table_add_row(table, (struct cell[]){cell_styled(cell_text(title), STYLE_FAINT), cell_real(others.base, unit),
                                         cell_real(others.candidate, unit), cell_text(NULL), cell_text(NULL),
                                         cell_styled(cell_text(remark), STYLE_FAINT)});
    free(title);
}

static bool is_among_largest(const struct function_changes *changes, const struct function_change *change)
{
    size_t larger = 0;
    for (const struct function_change *other = changes->list.items;
         other < changes->list.items + changes->list.count && larger < MOST_ROWS; other++)
        larger += function_is_named(other) &&
                  (size_of(other) > size_of(change) || (size_of(other) == size_of(change) && other < change));
    return larger < MOST_ROWS || change == changes->list.items; /* the largest slowdown always shows */
}

void print_function_changes(FILE *out, enum format format, const struct function_changes *changes,
                            const char *benchmark, char letter, bool every_row)
{
    char *heading = benchmark ? xasprintf("Where in %s", benchmark) : xstrdup("Where");
    const struct column columns[] = {{heading, .shrinks = true},           {"A", .right = true},
                                     {(char[]){letter, 0}, .right = true}, {"change", .right = true},
                                     {"95% margin", .right = true},        {.name = "verdict"}};
    fputc('\n', out);
    struct table *table = table_open(out, format, columns, COUNT_OF(columns));
    double whole = 0;
    for (size_t i = 0; i < changes->list.count; i++)
        whole += changes->list.items[i].base;
    struct other_functions smaller = {0}, unchanged = {0};
    for (const struct function_change *change = changes->list.items; change < changes->list.items + changes->list.count;
         change++) {
        struct other_functions *others = function_is_named(change) ? &smaller : &unchanged;
        if (function_is_named(change) ? every_row || is_among_largest(changes, change)
                                      : changes->can_be_judged && !*change->object &&
                                            fmax(change->base, change->candidate) > NOTABLE_SHARE * whole) {
            add_function_row(table, change, changes->unit);
        } else {
            *others = (struct other_functions){others->count + 1, others->base + change->base,
                                               others->candidate + change->candidate};
        }
    }
    add_others_row(table, smaller, "more ", "changed less", changes->unit);
    add_others_row(table, unchanged, unchanged.count < changes->list.count ? "other " : "",
                   changes->can_be_judged ? "no clear change" : "too few executions", changes->unit);
    table_close(table);
    free(heading);
}

static bool names_a_function(const struct function_changes *changes)
{
    for (size_t i = 0; i < changes->list.count; i++) {
        if (function_is_named(&changes->list.items[i]))
            return true;
    }
    return false;
}

void print_where_it_changed(FILE *out, enum format format, const struct comparison *comparison, bool every_row)
{
    size_t profiled = 0, named = 0;
    for (size_t i = 0; i < comparison->matches.count; i++)
        profiled += comparison->matches.items[i].functions != NULL;
    for (size_t i = 0; i < comparison->matches.count; i++) {
        const struct match *match = &comparison->matches.items[i];
        if (match->functions && (profiled == 1 || names_a_function(match->functions)) &&
            (named++ < MOST_TABLES || every_row))
            print_function_changes(out, format, match->functions, profiled > 1 ? match->title : NULL,
                                   comparison->letter, every_row);
    }
    if (named > MOST_TABLES && !every_row)
        fprintf(out, "\n`--all` shows the functions of %zu more benchmarks.\n", named - MOST_TABLES);
    if (profiled && !named)
        fputs("\nNo function has clearly changed.\n", out);
    if (!comparison->profile_command)
        return;
    struct buffer line = {0};
    escape_terminal(&line, comparison->profile_command);
    fprintf(out, "\nTo find the functions that got slower:\n%s%s\n", format == FORMAT_MARKDOWN ? "\n    " : "  ",
            line.data);
    buffer_free(&line);
}

void write_function_changes(struct json *json, const struct function_changes *changes, const char *side)
{
    for (size_t i = 0; changes && i < changes->list.count; i++) {
        const struct function_change *change = &changes->list.items[i];
        json_begin_object(json, NULL);
        json_text(json, "benchmark", changes->benchmark);
        json_text(json, "function", change->function);
        json_text(json, "object", change->object);
        json_text(json, "unit", changes->unit);
        json_number(json, "base", change->base);
        json_number(json, "candidate", change->candidate);
        json_number(json, "change", change->candidate - change->base);
        json_number(json, "change_low", change->low);
        json_number(json, "change_high", change->high);
        json_text(json, "verdict", function_verdict_name(change->verdict));
        json_text(json, "moved_with", change->moved_with);
        if (side)
            json_text(json, "side", side);
        json_end_object(json);
    }
}
