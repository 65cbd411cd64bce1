/* A run's benchmarks: what makes one, and what it is called. */
#include "model/sink/records.h"

void queue_benchmark(struct benchmark *benchmark)
{
    if (!benchmark->is_queued)
        *PUSH(benchmark->run->in_sink->sink->benchmarks) = benchmark;
    benchmark->is_queued = true;
}

/* NULL if the name is taken. */
static struct benchmark *add_if_new(struct run *run, const char *name)
{
    size_t count = run->benchmarks.count;
    struct benchmark *benchmark = run_add_benchmark(run, name);
    return run->benchmarks.count > count ? benchmark : NULL;
}

static struct benchmark *add_benchmark(struct run *run, const struct benchmark *parent, const char *wanted)
{
    char *safe = masked_if_secret(wanted), *inside = NULL;
    const char *stem = safe ? safe : wanted;
    struct benchmark *benchmark = add_if_new(run, stem);
    if (!benchmark && parent) {
        stem = inside = xasprintf("%s/%s", parent->name, stem);
        benchmark = add_if_new(run, stem);
    }
    for (size_t ordinal = 2; !benchmark; ordinal++) {
        char *name = xasprintf("%s #%zu", stem, ordinal);
        benchmark = add_if_new(run, name);
        free(name);
    }
    queue_benchmark(benchmark);
    free(inside);
    free(safe);
    return benchmark;
}

/* Its index among the run's benchmarks, which is their count if it is new. */
static size_t number_of(struct run *run, enum benchmark_kind kind, const struct benchmark *parent, const char *name)
{
    struct buffer *key = &run->in_sink->sink->scratch;
    buffer_set_length(key, 0);
    buffer_add_char(key, (char)('0' + kind));
    if (parent)
        buffer_printf(key, "%p ", (const void *)parent);
    buffer_add_text(key, name);
    return name_set_add(&run->in_sink->benchmark_keys, key->data);
}

struct benchmark *run_benchmark(struct run *run, enum benchmark_kind kind, const char *name)
{
    size_t number = number_of(run, kind, NULL, name);
    if (number < run->benchmarks.count)
        return run->benchmarks.items[number];
    struct benchmark *benchmark = add_benchmark(run, NULL, name);
    benchmark->kind = kind;
    benchmark->given_name = run->in_sink->benchmark_keys.names.items[number] + 1;
    return benchmark;
}

/* A phase is PROCESS/PHASE, and so is a case in a suite. Another case keeps the harness's name, as an import of it
 * does, with a scan's values after it. */
struct benchmark *benchmark_part(struct benchmark *process, enum benchmark_kind kind, const char *part)
{
    struct run *run = process->run;
    size_t number = number_of(run, kind, process, part);
    if (number < run->benchmarks.count)
        return run->benchmarks.items[number];
    const struct pairs *parameters = &process->parameters;
    struct buffer name = {0};
    bool is_prefixed = kind == BENCHMARK_PHASE || (process->recipe && process->recipe->in_suite);
    if (is_prefixed)
        buffer_printf(&name, "%s/", process->name);
    buffer_add_text(&name, part);
    for (size_t i = 0; !is_prefixed && i < parameters->count; i++)
        buffer_printf(&name, "/%s=%s", parameters->items[i].key, parameters->items[i].value);
    struct benchmark *benchmark = add_benchmark(run, process, buffer_text(&name));
    buffer_free(&name);
    benchmark->kind = kind;
    benchmark->parent = process;
    benchmark->part = masked(part);
    benchmark->threshold = process->threshold;
    for (size_t i = 0; i < parameters->count; i++)
        pairs_set(&benchmark->parameters, parameters->items[i].key, parameters->items[i].value);
    process->has_cases |= kind == BENCHMARK_CASE;
    return benchmark;
}

void benchmark_set_parameter(struct benchmark *benchmark, const char *key, const char *value)
{
    pairs_set(&benchmark->parameters, key, value);
    queue_benchmark(benchmark);
}

void benchmark_set_recipe(struct benchmark *benchmark, const struct recipe *recipe)
{
    benchmark->recipe = xcalloc(1, sizeof *recipe);
    *benchmark->recipe = recipe_masked(recipe);
    replace_text(&benchmark->primary_metric, recipe->metric);
    benchmark->threshold = recipe->threshold;
    queue_benchmark(benchmark);
}

void benchmark_set_fingerprint(struct benchmark *benchmark, struct fingerprint fingerprint)
{
    fingerprint_free(&benchmark->fingerprint);
    benchmark->fingerprint = fingerprint;
    queue_benchmark(benchmark);
}
