/* github_action.c: the custom JSON of github-action-benchmark: [{"name", "unit", "value"}]. The workflow, not the file,
 * says whether bigger is better. */
#include "formats/document.h"
#include "formats/format.h"

static bool recognises(struct json_object *document)
{
    struct json_object *first = element(document, 0);
    return (member(first, "name") != NULL) + (member(first, "value") != NULL) + (member(first, "unit") != NULL) >= 2;
}

static bool read_result(struct import *import, struct json_object *result, struct error *err)
{
    struct benchmark *benchmark = benchmark_named_by(import, result, "name", err);
    const char *unit = member_text(result, "unit");
    struct quantity quantity = quantity_named_by_unit(unit ? unit : "");
    if (!unit_is_time(&quantity.unit) && quantity.unit.direction == DIRECTION_LOWER)
        quantity.unit.direction = DIRECTION_NONE; /* bytes may be the memory used, or the memory left */
    return benchmark &&
           import_json_summary(import, benchmark, &quantity, member(result, "value"), summary_of_mean(0), err);
}

static bool read_document(struct import *import, struct json_object *results, struct error *err)
{
    return read_elements(import, results, read_result, err);
}

const struct result_format format_github_action = {
    .name = "github-action-benchmark",
    .title = "github-action-benchmark",
    .is_harness = true,
    .recognises_document = recognises,
    .read_document = read_document,
};
