/* pyperf.c: pyperf's and pyperformance's JSON. A run of theirs is a process, so an execution; its values are per loop.
 */
#include "formats/document.h"
#include "formats/format.h"
#include "formats/text.h"

/* What runs have in common is moved up to their benchmark, and from there to the suite. */
struct metadata_levels {
    struct json_object *suite, *benchmark, *run;
};

static struct json_object *metadata(const struct metadata_levels *levels, const char *key)
{
    struct json_object *value = member(member(levels->run, "metadata"), key);
    if (!value)
        value = member(member(levels->benchmark, "metadata"), key);
    if (!value)
        value = member(member(levels->benchmark, "common_metadata"), key);
    return value ? value : member(member(levels->suite, "metadata"), key);
}

static const char *metadata_text(const struct metadata_levels *levels, const char *key)
{
    return json_object_get_string(metadata(levels, key));
}

static bool recognises(struct json_object *document)
{
    return is_array(member(element(member(document, "benchmarks"), 0), "runs"));
}

static void read_origin(struct import *import, const struct metadata_levels *levels)
{
    static const char *const facts[] = {"hostname", "platform", "python_implementation", "python_version", "aslr"};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        import_fact(import, facts[i], metadata_text(levels, facts[i]));
    import_machine(import, metadata_text(levels, "cpu_model_name"), json_object_get_int(metadata(levels, "cpu_count")));
    import_commit(import, metadata_text(levels, "commit_id"), metadata_text(levels, "commit_branch"),
                  metadata_text(levels, "commit_date"));
}

static bool read_run(struct import *import, struct benchmark *benchmark, const struct metadata_levels *levels,
                     struct error *err)
{
    struct json_object *values = member(levels->run, member(levels->run, "samples") ? "samples" : "values");
    double time = import_date(import, metadata_text(levels, "date"));
    if (!values)
        return true; /* it only calibrated the number of loops */
    const char *unit = metadata_text(levels, "unit");
    struct quantity quantity = quantity_named_by_unit(!unit ? "second" : strcmp(unit, "integer") == 0 ? "" : unit);
    if (strcmp(quantity.unit.base, "B") == 0)
        quantity.name = "memory";
    uint32_t execution =
        import_execution(import, benchmark, (struct execution){.state = EXECUTION_COMPLETE, .time = time});
    return import_json_samples(import, benchmark, &quantity, values, execution, err);
}

static bool read_document(struct import *import, struct json_object *suite, struct error *err)
{
    struct json_object *benchmarks = member(suite, "benchmarks");
    for (size_t i = 0; i < element_count(benchmarks); i++) {
        struct json_object *runs = member(element(benchmarks, i), "runs");
        struct metadata_levels levels = {suite, element(benchmarks, i), element(runs, 0)};
        const char *name = metadata_text(&levels, "name");
        struct benchmark *benchmark = import_distinct_benchmark(import, name ? name : "", err);
        if (!benchmark)
            return false;
        read_origin(import, &levels);
        uint64_t earlier_results = import->result_count;
        for (size_t run = 0; run < element_count(runs); run++) {
            levels.run = element(runs, run);
            if (!read_run(import, benchmark, &levels, err))
                return false;
        }
        if (import->result_count == earlier_results)
            import_failure(import, benchmark, "none of its runs has values");
    }
    return true;
}

const struct result_format format_pyperf = {
    .name = "pyperf",
    .title = "pyperf",
    .is_harness = true,
    .recognises_document = recognises,
    .read_document = read_document,
};
