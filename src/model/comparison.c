#include "model/comparison.h"

static void free_result(struct past_result *result)
{
    free(result->metric);
    free(result->unit);
    free(result->method);
    free(result->verdict);
    for (int side = 0; side < PAST_SIDES; side++) {
        free(result->sides[side].benchmark);
        free(result->sides[side].values.items);
    }
}

void past_comparison_free(struct past_comparison *comparison)
{
    for (size_t i = 0; i < comparison->runs.count; i++) {
        struct past_run *run = &comparison->runs.items[i];
        free(run->label);
        free(run->command);
        free(run->commit);
        free(run->machine);
    }
    for (size_t i = 0; i < comparison->results.count; i++)
        free_result(&comparison->results.items[i]);
    for (size_t i = 0; i < comparison->caveats.count; i++) {
        free(comparison->caveats.items[i].kind);
        free(comparison->caveats.items[i].message);
    }
    free(comparison->runs.items);
    free(comparison->results.items);
    free(comparison->caveats.items);
    free(comparison->deciding_metric);
    free(comparison->summary);
}

void past_comparisons_free(struct past_comparisons *comparisons)
{
    for (size_t i = 0; i < comparisons->list.count; i++)
        past_comparison_free(&comparisons->list.items[i]);
    free(comparisons->list.items);
}
