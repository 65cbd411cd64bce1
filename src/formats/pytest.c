/* pytest.c: pytest-benchmark's --benchmark-json and saved runs. Its times are in seconds per call. */
#include "formats/document.h"
#include "formats/format.h"
#include "formats/text.h"

static bool recognises(struct json_object *document)
{
    struct json_object *benchmarks = member(document, "benchmarks");
    return is_array(benchmarks) && (member(document, "machine_info") || member(element(benchmarks, 0), "stats"));
}

static void read_origin(struct import *import, struct json_object *document)
{
    static const char *const facts[] = {"node",
                                        "hostname",
                                        "release",
                                        "kernel",
                                        "machine",
                                        "architecture",
                                        "system",
                                        "os",
                                        "python_implementation",
                                        "python_implementation",
                                        "python_version",
                                        "python_version",
                                        NULL};
    struct json_object *machine = member(document, "machine_info"), *cpu = member(machine, "cpu");
    struct json_object *git = member(document, "commit_info");
    import_date(import, member_text(document, "datetime"));
    import_machine(import, member_text(cpu, member(cpu, "brand_raw") ? "brand_raw" : "brand"),
                   member_count(cpu, "count"));
    import_json_facts(import, machine, facts);
    const char *commit = member_text(git, "id"), *branch = member_text(git, "branch");
    if (!commit || !strcmp(commit, "unversioned") || !strcmp(commit, "unknown") || !import_described_run(import))
        return;
    bool is_branch = branch && *branch != '('; /* "(detached head)", "(unknown)" */
    import_commit(import, commit, is_branch ? branch : NULL, member_text(git, "time"));
    if (member(git, "dirty"))
        import_described_run(import)->git_dirty = member_is_true(git, "dirty") ? GIT_DIRTY : GIT_CLEAN;
}

static bool read_benchmark(struct import *import, struct json_object *result, struct error *err)
{
    struct benchmark *benchmark =
        benchmark_named_by(import, result, member(result, "fullname") ? "fullname" : "name", err);
    if (!benchmark)
        return false;
    struct json_object *stats = member(result, "stats"), *parameters = member(result, "params");
    struct quantity wall = quantity_in(metric_wall_time.name, "s");
    set_parameters(benchmark, parameters);
    if (member_is_true(result, "has_error")) {
        import_failure(import, benchmark, "it raised an exception");
        return true;
    }
    FOR_EACH_MEMBER (entry, member(result, "extra_info")) {
        struct json_object *value = entry_value(entry);
        struct quantity counter = quantity_of_counter(entry_key(entry));
        bool is_number = is_numeric(value) && !json_object_is_type(value, json_type_string);
        if (is_number && !member(parameters, entry_key(entry)) &&
            !import_json_sample(import, benchmark, &counter, value, 0, err))
            return false;
    }
    if (element_count(member(stats, "data")))
        return import_json_samples(import, benchmark, &wall, member(stats, "data"), 0, err);
    return import_json_summary(import, benchmark, &wall, member(stats, "mean"), summary_from_members(stats, "rounds"),
                               err);
}

static bool read_document(struct import *import, struct json_object *document, struct error *err)
{
    read_origin(import, document);
    return read_elements(import, member(document, "benchmarks"), read_benchmark, err);
}

const struct result_format format_pytest = {
    .name = "pytest-benchmark",
    .title = "pytest-benchmark",
    .is_harness = true,
    .recognises_document = recognises,
    .read_document = read_document,
    .telltale = "\"machine_info\"",
};
