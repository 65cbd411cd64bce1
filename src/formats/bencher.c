/* bencher.c: Bencher Metric Format: {"benchmark": {"measure": {"value": 1}}}, or from version 1
 * {"benchmark": [{"parameters": {...}, "measures": {...}}]}. A measure's name implies its unit. */
#include <ctype.h>

#include "formats/document.h"
#include "formats/format.h"
#include "formats/text.h"

static bool recognises(struct json_object *document)
{
    bool has_measure = false;
    FOR_EACH_MEMBER (benchmark, document) {
        struct json_object *body = entry_value(benchmark);
        if (!is_object(body) && !is_array(body))
            return false;
        FOR_EACH_MEMBER (measure, is_array(body) ? member(element(body, 0), "measures") : body)
            has_measure |= member(entry_value(measure), "value") != NULL;
    }
    return has_measure;
}

static struct quantity quantity_of_measure(const char *name)
{
    static const char *const costs[] = {"instructions", "cycles",      "estimated-cycles",
                                        "l1-accesses",  "l2-accesses", "ram-accesses"};
    char slug[32] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof slug; i++)
        slug[i] = (char)(name[i] == ' ' || name[i] == '_' ? '-' : tolower((unsigned char)name[i]));
    if (strcmp(slug, "latency") == 0)
        return quantity_in(metric_wall_time.name, "ns");
    if (strcmp(slug, "throughput") == 0)
        return quantity_in("throughput", "ops/s");
    if (strcmp(slug, "file-size") == 0)
        return quantity_in("file-size", "B");
    if (strcmp(slug, "build-time") == 0)
        return quantity_in("build-time", "s");
    struct quantity quantity = quantity_of_counter(name);
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        if (strcmp(slug, costs[i]) == 0)
            quantity.unit.direction = DIRECTION_LOWER;
    }
    return quantity;
}

static bool read_measures(struct import *import, const char *given_name, struct json_object *parameters,
                          struct json_object *measures, struct error *err)
{
    struct buffer name = {0};
    buffer_add_text(&name, given_name);
    spell_parameters(&name, parameters);
    struct benchmark *benchmark = import_distinct_benchmark(import, buffer_text(&name), err);
    buffer_free(&name);
    if (!benchmark)
        return false;
    if (!is_object(measures))
        return error_input(err, "'%.200s' has no \"measures\"", given_name);
    set_parameters(benchmark, parameters);
    FOR_EACH_MEMBER (entry, measures) {
        struct quantity quantity = quantity_of_measure(entry_key(entry));
        if (!import_json_summary(import, benchmark, &quantity, member(entry_value(entry), "value"), summary_of_mean(0),
                                 err))
            return false;
    }
    return true;
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    FOR_EACH_MEMBER (entry, document) {
        struct json_object *body = entry_value(entry);
        if (!is_array(body) && !read_measures(import, entry_key(entry), NULL, body, err))
            return false;
        for (size_t i = 0; i < element_count(body); i++) {
            struct json_object *variant = element(body, i);
            if (!read_measures(import, entry_key(entry), member(variant, "parameters"), member(variant, "measures"),
                               err))
                return false;
        }
    }
    return true;
}

const struct result_format format_bencher = {
    .name = "bencher",
    .title = "Bencher Metric Format",
    .is_harness = true,
    .recognises_document = recognises,
    .read_document = read_document,
};
