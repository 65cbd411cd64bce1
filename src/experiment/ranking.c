#include "experiment/ranking.h"

#include <math.h>

#include "experiment/judging.h"
#include "verdict/comparison.h"

/* Side 0 is the base, and side i the candidate of comparison i - 1. */
struct league {
    struct store *store;
    const struct comparisons *against_base;
    size_t side_count;
    struct comparison *pairs; /* side_count by side_count, judged when first needed */
};

static const struct selection *side_at(const struct league *league, size_t side)
{
    return side ? &league->against_base->items[side - 1].sides[CANDIDATE] : &league->against_base->items->sides[BASE];
}

static const struct result *result_for(const struct comparison *comparison, const char *base_benchmark, size_t guess)
{
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct result *result = comparison->deciding.items[(guess + i) % comparison->deciding.count];
        if (same_text(result->match->benchmark[BASE]->name, base_benchmark))
            return result;
    }
    return NULL;
}

/* The data choose which pairs are looked at, so the risk is shared among all that there are. */
static const struct comparison *judged_pair(struct league *league, size_t base, size_t candidate, struct error *err)
{
    struct comparison *pair = &league->pairs[base * league->side_count + candidate];
    if (pair->letter)
        return pair;
    *pair = (struct comparison){.settings = league->against_base->items->settings, .letter = 'B'};
    const struct selection *sides[] = {side_at(league, base), side_at(league, candidate)};
    for (enum role role = BASE; role < SIDE_COUNT; role++) {
        pair->sides[role].benchmark = sides[role]->benchmark;
        for (size_t i = 0; i < sides[role]->runs.count; i++)
            *PUSH(pair->sides[role].runs) = sides[role]->runs.items[i];
    }
    if (!match_with_histories(league->store, pair, err))
        return NULL;
    pair->rules.candidates = pairs_among(league->side_count);
    comparison_decide(pair);
    return pair;
}

static bool higher_is_better(const struct result *result)
{
    return result->metric.direction == DIRECTION_HIGHER;
}

static int by_relative(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    double gap = a->relative.estimate - b->relative.estimate;
    return gap != 0 ? (gap > 0) - (gap < 0) : a->letter - b->letter;
}

static bool has_verdict(const struct result *result, const struct result *model)
{
    return result && same_text(result->metric.name, model->metric.name) && !isnan(result->judgement.ratio.low) &&
           result->judgement.value[BASE] > 0 && result->judgement.value[CANDIDATE] > 0;
}

static bool order_places(const struct league *league, struct ranking *ranking, size_t index)
{
    const char *name = ranking->result->match->benchmark[BASE]->name;
    for (size_t side = 0; side < league->side_count; side++) {
        const struct result *result = side ? result_for(&league->against_base->items[side - 1], name, index) : NULL;
        if (side && !has_verdict(result, ranking->result))
            return false;
        double ratio = side ? result->judgement.ratio.estimate : 1;
        *PUSH(ranking->places) = (struct place){
            (char)('A' + side), side_at(league, side), .value = ranking->result->judgement.value[BASE] * ratio,
            .relative.estimate = higher_is_better(ranking->result) ? 1 / ratio : ratio, .against_base = result};
    }
    qsort(ranking->places.items, ranking->places.count, sizeof *ranking->places.items, by_relative);
    return true;
}

/* *result is NULL if the two cannot be judged. */
static bool judge_places(struct league *league, const struct ranking *ranking, size_t index, const struct place *ahead,
                         const struct place *behind, const struct result **result, struct error *err)
{
    const struct comparison *pair = judged_pair(league, (size_t)ahead->letter - 'A', (size_t)behind->letter - 'A', err);
    const struct benchmark *benchmark = ahead->against_base ? ahead->against_base->match->benchmark[CANDIDATE]
                                                            : ranking->result->match->benchmark[BASE];
    *result = pair ? result_for(pair, benchmark->name, index) : NULL;
    *result = has_verdict(*result, ranking->result) ? *result : NULL;
    return pair;
}

static bool rank_places(struct league *league, struct ranking *ranking, size_t index, bool *is_ranked,
                        struct error *err)
{
    struct place *best = ranking->places.items, *leader = best;
    double lead = best->relative.estimate;
    best->rank = 1;
    best->relative = (struct interval){1, NAN, NAN};
    for (struct place *place = best + 1; place < best + ranking->places.count; place++) {
        const struct result *to_best, *to_leader;
        if (!judge_places(league, ranking, index, best, place, &to_best, err) ||
            !judge_places(league, ranking, index, leader, place, &to_leader, err))
            return false;
        if (!(*is_ranked = to_best && to_leader))
            return true;
        struct interval ratio = to_best->judgement.ratio;
        double estimate = place->relative.estimate / lead;
        if (higher_is_better(to_best))
            ratio = (struct interval){.low = 1 / ratio.high, .high = 1 / ratio.low};
        place->relative = (struct interval){estimate, fmin(ratio.low, estimate), fmax(ratio.high, estimate)};
        ranking->confidence = fmin(ranking->confidence, to_best->judgement.confidence);
        if (to_leader->judgement.verdict == VERDICT_WORSE)
            leader = place;
        else
            leader->is_tied = place->is_tied = true;
        place->rank = (size_t)(leader - best) + 1;
    }
    return true;
}

bool rank_sides(struct store *store, const struct comparisons *comparisons, struct rankings *rankings,
                struct error *err)
{
    const struct comparison *first = comparisons->items;
    if (comparisons->count < 2)
        return true;
    for (size_t i = 0; i < comparisons->count; i++)
        if (first[i].deciding.count != first->deciding.count ||
            first_run(&first[i], BASE)->id != first_run(first, BASE)->id)
            return true;
    size_t side_count = comparisons->count + 1;
    struct league league = {store, comparisons, side_count, xcalloc(side_count * side_count, sizeof *league.pairs)};
    bool ok = true, is_ranked = true;
    for (size_t i = 0; ok && is_ranked && i < first->deciding.count; i++) {
        struct ranking *ranking = PUSH(*rankings);
        *ranking = (struct ranking){.result = first->deciding.items[i], .confidence = 1};
        is_ranked = order_places(&league, ranking, i);
        ok = !is_ranked || rank_places(&league, ranking, i, &is_ranked, err);
    }
    if (!ok || !is_ranked)
        rankings_free(rankings);
    for (size_t i = 0; i < side_count * side_count; i++)
        comparison_free(&league.pairs[i]);
    free(league.pairs);
    return ok;
}

void rankings_free(struct rankings *rankings)
{
    for (size_t i = 0; i < rankings->count; i++)
        free(rankings->items[i].places.items);
    free(rankings->items);
    *rankings = (struct rankings){0};
}
