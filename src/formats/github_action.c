/* github_action.c: github-action-benchmark. Its custom JSON is [{"name", "unit", "value"}], and only the workflow says
 * whether bigger is better. Its history, data.js, has such a list for each suite and commit. */
#include "formats/document.h"
#include "formats/format.h"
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

static struct quantity quantity_of(const char *unit, const char *tool)
{
    struct quantity quantity = quantity_named_by_unit(unit);
    if (unit_is_time(&quantity.unit) || quantity.unit.direction == DIRECTION_HIGHER)
        return quantity;
    /* Bytes may be the memory used, or the memory left. */
    quantity.unit.direction = same_text(tool, "customBiggerIsBetter")                             ? DIRECTION_HIGHER
                              : same_text(tool, "customSmallerIsBetter") || same_text(tool, "go") ? DIRECTION_LOWER
                                                                                                  : DIRECTION_NONE;
    return quantity;
}

/* `tool` is NULL outside a history. */
static bool read_result(struct import *import, struct json_object *result, const char *tool, struct error *err)
{
    const char *name = member_text(result, "name"), *given_unit = member_text(result, "unit");
    if (!name)
        return error_input(err, "a result has no \"name\"");
    /* Of a Go line with several values, the action leaves all but the first in the unit. */
    char *unit = given_unit ? xstrndup(given_unit, strcspn(given_unit, "\t")) : xstrdup("");
    struct quantity quantity = quantity_of(unit, tool);
    free(unit);
    bool lists_repetitions = same_text(tool, "go") || same_text(tool, "googlecpp");
    struct benchmark *benchmark = lists_repetitions ? import_benchmark(import, name, err)
                                                    : import_benchmark_lacking(import, name, quantity.name, err);
    return benchmark &&
           import_json_summary(import, benchmark, &quantity, member(result, "value"), summary_of_mean(0), err);
}

static bool read_results(struct import *import, struct json_object *results, const char *tool, struct error *err)
{
    for (size_t i = 0; i < element_count(results); i++) {
        if (!read_result(import, element(results, i), tool, err))
            return false;
    }
    return true;
}

/* The file names no machine, but a project gives each of its runners a suite. */
static bool read_entry(struct import *import, const char *suite, struct json_object *entry, struct error *err)
{
    struct json_object *commit = member(entry, "commit"), *results = member(entry, "benches");
    if (!is_array(results))
        return error_input(err, "it has no \"benches\"");
    if (!element_count(results) || !import_history_run(import, suite, json_object_get_string(entry)))
        return true;
    import_machine_name(import, suite);
    import_commit(import, member_text(commit, "id"), NULL, member_text(commit, "timestamp"));
    import_time(import, as_javascript_time(member(entry, "date")));
    if (!read_results(import, results, member_text(entry, "tool"), err))
        return false;
    run_seal(import->run);
    return true;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    FOR_EACH_MEMBER (suite, member(document, "entries")) {
        for (size_t i = 0; i < element_count(entry_value(suite)); i++) {
            if (!read_entry(import, entry_key(suite), element(entry_value(suite), i), err))
                return error_prefix(err, "entry %zu of '%.200s'", i + 1, entry_key(suite));
        }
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
