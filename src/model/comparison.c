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

void comparison_free(struct comparison *comparison)
{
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
    void *owned[] = {comparison->sides[BASE].runs.items,
                     comparison->sides[CANDIDATE].runs.items,
                     comparison->owned_runs.items,
                     comparison->metric,
                     comparison->matches.items,
                     comparison->results.items,
                     comparison->deciding.items,
                     comparison->summary,
                     comparison->gate_reason,
                     comparison->differences.items};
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
