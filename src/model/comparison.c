#include "model/comparison.h"

#include "model/function_changes.h"

const char *const method_names[] = {"paired_sign", "paired_t", "paired_mean", "history", "runs",
                                    "allowance",   "welch",    "exact",       NULL};

void result_free(struct result *result)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        free(result->series[side].items);
        free(result->history[side].items);
    }
}

void selection_index(struct selection *side)
{
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct run *run = side->runs.items[r];
        for (size_t b = 0; b < run->benchmarks.count; b++) {
            size_t number = name_set_add(&side->names, run->benchmarks.items[b]->name);
            if (number == side->occurrences.count)
                *PUSH(side->occurrences) = (struct occurrences){0};
            *PUSH(side->occurrences.items[number]) = run->benchmarks.items[b];
        }
    }
}

struct occurrences selection_find(const struct selection *side, const char *benchmark)
{
    size_t number = name_set_find(&side->names, benchmark);
    return number < side->occurrences.count ? side->occurrences.items[number] : (struct occurrences){0};
}

static void selection_free(struct selection *side)
{
    for (size_t i = 0; i < side->occurrences.count; i++)
        free(side->occurrences.items[i].items);
    free(side->occurrences.items);
    free(side->grave_caveats.items);
    free(side->runs.items);
    name_set_free(&side->names);
}

void comparison_free(struct comparison *comparison)
{
    selection_free(&comparison->sides[BASE]);
    selection_free(&comparison->sides[CANDIDATE]);
    for (size_t i = 0; i < comparison->owned_runs.count; i++)
        run_free(comparison->owned_runs.items[i]);
    for (size_t i = 0; i < comparison->matches.count; i++) {
        free(comparison->matches.items[i].title);
        free(comparison->matches.items[i].why);
        function_changes_free(comparison->matches.items[i].functions);
        free(comparison->matches.items[i].causes.items);
    }
    for (size_t i = 0; i < comparison->results.count; i++)
        result_free(&comparison->results.items[i]);
    for (size_t i = 0; i < comparison->differences.count; i++) {
        free(comparison->differences.items[i].key);
        free(comparison->differences.items[i].value[BASE]);
        free(comparison->differences.items[i].value[CANDIDATE]);
    }
    void *owned[] = {comparison->owned_runs.items, comparison->metric,           comparison->matches.items,
                     comparison->results.items,    comparison->deciding.items,   comparison->summary,
                     comparison->gate_reason,      comparison->differences.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    strings_free(&comparison->lost);
    strings_free(&comparison->added);
    strings_free(&comparison->unjudged);
    name_set_free(&comparison->lone_metrics);
    name_set_free(&comparison->mismatches);
    free(comparison->profile_command);
    free(comparison->settling_command);
    caveats_free(&comparison->caveats);
    *comparison = (struct comparison){0};
}

void comparisons_free(struct comparisons *comparisons)
{
    for (size_t i = 0; i < comparisons->count; i++)
        comparison_free(&comparisons->items[i]);
    free(comparisons->items);
    free(comparisons->failure);
}
