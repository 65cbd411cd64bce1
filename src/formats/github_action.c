/* github_action.c: github-action-benchmark. Its custom JSON is [{"name", "unit", "value"}], and only the workflow says
 * whether bigger is better. Its history, data.js, has such a list for each suite and commit. */
#include "base/number.h"
#include "formats/format.h"
#include "formats/go.h"
#include "formats/google_benchmark.h"
#include "formats/text.h"

static bool is_history(struct json_object *document)
{
    struct lh_entry *suite = first_entry(member(document, "entries"));
    return member(document, "entries") &&
           (member(document, "lastUpdate") || (suite && member(element(entry_value(suite), 0), "benches")));
}

static bool recognises(struct json_object *document)
{
    struct json_object *first = element(document, 0);
    return (member(first, "name") != NULL) + (member(first, "value") != NULL) + (member(first, "unit") != NULL) >= 2 ||
           is_history(document);
}

/* The workflow's own word goes before the unit's: an uptime should be long, and a rate of allocation low. */
static struct quantity quantity_of(const char *unit, const char *tool)
{
    struct quantity quantity = quantity_named_by_unit(unit);
    if (same_text(tool, "customBiggerIsBetter"))
        quantity.unit.direction = DIRECTION_HIGHER;
    else if (same_text(tool, "customSmallerIsBetter"))
        quantity.unit.direction = DIRECTION_LOWER;
    else if (!unit_is_time(&quantity.unit) && quantity.unit.direction != DIRECTION_HIGHER)
        quantity.unit.direction = DIRECTION_NONE; /* bytes may be the memory used, or the memory left */
    return quantity;
}

static const char *text_or_empty(struct json_object *result, const char *key)
{
    return member_text(result, key) ? member_text(result, key) : "";
}

/* The number beside these words in "extra", as in "iterations: 100" and "100 times\n4 procs"; or 0. */
static long extra_number(struct json_object *result, const char *words)
{
    const char *extra = text_or_empty(result, "extra"), *line = strstr(extra, words);
    while (line && line > extra && line[-1] != '\n')
        line--;
    return line ? strtol(line + strcspn(line, "0123456789"), NULL, 10) : 0;
}

struct result_list {
    struct import *import;
    const char *tool;         /* NULL outside a history */
    struct json_object *rows; /* for Google Benchmark's reader */
    char *go_name;            /* of the last Go line */
    int64_t go_name_changes;  /* a benchmark's repetitions follow each other */
    bool go_has_line;         /* with all its values, so that their own results are copies */
};

/* Of a line with several values, the action leaves all but the first in the unit. It may then list each again, as
 * "NAME - UNIT". It moves the name's number of CPUs to "extra". */
static bool read_go_result(struct result_list *list, struct json_object *result, struct error *err)
{
    struct words units = {0};
    words_split(&units, text_or_empty(result, "unit"));
    const char *unit = units.count ? units.items[0] : "value";
    char *name = xstrdup(member_text(result, "name")), *suffix = xasprintf(" - %s", unit);
    bool is_part = has_suffix(name, suffix);
    name[strlen(name) - (is_part ? strlen(suffix) : 0)] = '\0';
    bool goes_on = same_text(name, list->go_name), ok = true;
    if (!is_part || !goes_on || !list->go_has_line) {
        list->go_name_changes += !goes_on;
        list->go_has_line = !is_part && units.count > 1;
        replace_text(&list->go_name, name);
        long procs = extra_number(result, " procs");
        char settings[40];
        snprintf(settings, sizeof settings, " procs=%ld\n", procs ? procs : 1);
        struct benchmark *benchmark =
            import_repeated_benchmark(list->import, name, settings, whole_number(list->go_name_changes).text, err);
        struct quantity quantity = go_quantity(unit);
        ok = benchmark &&
             import_json_summary(list->import, benchmark, &quantity, member(result, "value"), summary_of_mean(0), err);
        double value;
        for (size_t i = 1; ok && i + 1 < units.count && parse_number(units.items[i], &value); i += 2) {
            quantity = go_quantity(units.items[i + 1]);
            ok = import_summary(list->import, benchmark, &quantity, summary_of_mean(value), err);
        }
    }
    words_free(&units);
    free(name);
    free(suffix);
    return ok;
}

/* The action lists Google Benchmark's statistics as if they were benchmarks, and that reader knows them. */
static void add_google_row(struct result_list *list, struct json_object *result)
{
    struct json_object *row = allocated(json_object_new_object());
    const char *unit = text_or_empty(result, "unit");
    char *time_unit = xstrndup(unit, strcspn(unit, "/"));
    set_member_text(row, "name", member_text(result, "name"));
    set_member_text(row, "time_unit", time_unit);
    set_member_number(row, "iterations", (double)extra_number(result, "iterations: "));
    json_object_object_add(row, "real_time", json_object_get(member(result, "value")));
    json_object_array_add(list->rows, row);
    free(time_unit);
}

static bool read_result(struct result_list *list, struct json_object *result, struct error *err)
{
    const char *name = member_text(result, "name");
    if (!name)
        return error_input(err, "a result has no \"name\"");
    if (same_text(list->tool, "go"))
        return read_go_result(list, result, err);
    if (same_text(list->tool, "googlecpp")) {
        add_google_row(list, result);
        return true;
    }
    struct quantity quantity = quantity_of(text_or_empty(result, "unit"), list->tool);
    struct benchmark *benchmark = import_benchmark_lacking(list->import, name, quantity.name, err);
    return benchmark &&
           import_json_summary(list->import, benchmark, &quantity, member(result, "value"), summary_of_mean(0), err);
}

/* A history has null where the action read NaN. */
static size_t count_values(struct json_object *results)
{
    size_t count = 0;
    for (size_t i = 0; i < element_count(results); i++)
        count += member(element(results, i), "value") != NULL;
    return count;
}

static bool read_results(struct import *import, struct json_object *results, const char *tool, struct error *err)
{
    struct result_list list = {import, tool, .rows = allocated(json_object_new_array())};
    bool ok = true;
    for (size_t i = 0; ok && i < element_count(results); i++)
        ok = (tool && !member(element(results, i), "value")) || read_result(&list, element(results, i), err);
    ok = ok && google_read_rows(import, list.rows, err);
    json_object_put(list.rows);
    free(list.go_name);
    return ok;
}

/* The file names no machine, but a project gives each of its runners a suite. */
static bool read_entry(struct import *import, const char *suite, struct json_object *entry, struct strings *gaps,
                       struct error *err)
{
    struct json_object *commit = member(entry, "commit"), *results = member(entry, "benches");
    size_t values = count_values(results);
    if (!is_array(results) || values < element_count(results))
        strings_add(gaps, text_or_empty(commit, "id"));
    if (!values || !import_history_run(import, suite, json_object_get_string(entry)))
        return true;
    import_machine_name(import, suite);
    import_commit(import, member_text(commit, "id"), NULL, member_text(commit, "timestamp"));
    import_time(import, as_javascript_time(member(entry, "date")));
    if (!read_results(import, results, text_or_empty(entry, "tool"), err))
        return false;
    run_seal(import->run);
    return true;
}

static bool read_suite(struct import *import, const char *suite, struct json_object *entries, struct error *err)
{
    struct strings gaps = {0}; /* their commits */
    bool ok = true;
    for (size_t i = 0; ok && i < element_count(entries); i++)
        ok = read_entry(import, suite, element(entries, i), &gaps, err) ||
             error_prefix(err, "entry %zu of '%.200s'", i + 1, suite);
    if (gaps.count)
        import_note(import,
                    "results with no value are left out of %zu of the entries of '%.200s', first at commit %.12s",
                    gaps.count, suite, gaps.items[0]);
    strings_free(&gaps);
    return ok;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    FOR_EACH_MEMBER (suite, member(document, "entries")) {
        if (!read_suite(import, entry_key(suite), entry_value(suite), err))
            return false;
    }
    return read_results(import, document, NULL, err);
}

const struct result_format format_github_action = {
    .name = "github-action-benchmark",
    .title = "github-action-benchmark",
    .is_harness = true,
    .recognises_document = recognises,
    .read_document = read_document,
};
