#include "experiment/stored_rankings.h"

#include "experiment/ranking.h"

/* The comparisons of C, D and so on were stored right after that of B. Returns their number, with B's. */
static size_t count_together(const struct comparisons *comparisons, size_t of_b)
{
    const struct comparison *first = &comparisons->items[of_b];
    size_t count = 1;
    while (count <= of_b && comparisons->items[of_b - count].letter == first->letter + (int)count &&
           comparisons->items[of_b - count].id == first->id + (int64_t)count)
        count++;
    return count;
}

/* A shallow copy, with what it takes to judge its sides against other candidates. */
static struct comparison as_it_was_asked(const struct comparison *stored)
{
    struct comparison asked = *stored;
    asked.settings.metric = stored->metrics_differ ? NULL : stored->metric;
    asked.settings.threshold = stored->threshold;
    for (enum role side = BASE; stored->deciding.count == 1 && side < SIDE_COUNT; side++)
        asked.sides[side].benchmark = stored->deciding.items[0]->match->benchmark[side]->name;
    return asked;
}

static bool rank_together(struct store *store, const struct comparison *of_b, size_t count, struct rankings *all,
                          struct error *err)
{
    struct comparisons together = {0};
    for (size_t i = 0; i < count; i++)
        *PUSH(together) = as_it_was_asked(of_b - i);
    struct rankings rankings = {0};
    bool ok = rank_sides(store, &together, &rankings, err);
    for (size_t i = 0; i < rankings.count; i++) {
        struct ranking *ranking = PUSH(*all);
        *ranking = rankings.items[i];
        for (struct place *place = ranking->places.items; place < ranking->places.items + ranking->places.count;
             place++)
            place->side = place->letter == 'A' ? &of_b->sides[BASE] : &(of_b - (place->letter - 'B'))->sides[CANDIDATE];
    }
    free(rankings.items);
    free(together.items);
    return ok;
}

bool rank_stored_sides(struct store *store, const struct comparisons *comparisons, struct rankings *rankings,
                       struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < comparisons->count; i++) {
        if (comparisons->items[i].letter == 'B')
            ok = rank_together(store, &comparisons->items[i], count_together(comparisons, i), rankings, err);
    }
    return ok;
}
