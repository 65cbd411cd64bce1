/* The sides ran in turns, in random order, so the machine's drift cancels within a pair. */
#include <math.h>

#include "stats/describe.h"
#include "verdict/evidence.h"
#include "verdict/stopping.h"

struct keyed {
    int64_t key;
    double value;
};

static int by_key(const void *left, const void *right)
{
    int64_t a = ((const struct keyed *)left)->key, b = ((const struct keyed *)right)->key;
    return (a > b) - (a < b);
}

/* One value for each round or execution, in their order: the median, if it has several. The caller frees them. */
static struct keyed *values_by_key(const struct series *series, enum pairing pairing, size_t *count)
{
    size_t total = series->observations.count;
    struct keyed *keyed = xcalloc(total + 1, sizeof *keyed);
    bool in_order = true;
    for (size_t i = 0; i < total; i++) {
        const struct observation *value = &series->observations.items[i];
        keyed[i] = (struct keyed){pairing == PAIRING_BY_ROUND ? value->round : value->execution, value->value};
        in_order = in_order && (i == 0 || keyed[i - 1].key <= keyed[i].key);
    }
    if (!in_order)
        qsort(keyed, total, sizeof *keyed, by_key);

    double *group = xcalloc(total + 1, sizeof *group);
    *count = 0;
    for (size_t i = 0; i < total;) {
        int64_t key = keyed[i].key;
        size_t size = 0;
        while (i < total && keyed[i].key == key)
            group[size++] = keyed[i++].value;
        if (key)
            keyed[(*count)++] = (struct keyed){key, median_in_place(group, size)};
    }
    free(group);
    return keyed;
}

static double *changes_in_pairs(const struct result *result, enum pairing pairing, struct scale scale, size_t *count)
{
    size_t base_count, candidate_count;
    struct keyed *base = values_by_key(result->series[BASE].items[0], pairing, &base_count);
    struct keyed *candidate = values_by_key(result->series[CANDIDATE].items[0], pairing, &candidate_count);
    double *changes = xcalloc(base_count + 1, sizeof *changes);
    *count = 0;
    for (size_t b = 0, c = 0; b < base_count && c < candidate_count;) {
        int order = by_key(&base[b], &candidate[c]);
        if (order == 0)
            changes[(*count)++] = scale_apply(scale, candidate[c].value) - scale_apply(scale, base[b].value);
        b += order <= 0;
        c += order >= 0;
    }
    free(base);
    free(candidate);
    return changes;
}

bool paired_evidence(const struct result *result, const struct rules *rules, struct evidence *evidence)
{
    size_t count;
    double *pairs = changes_in_pairs(result, rules->pairing, evidence->scale, &count);
    if (count < 2) {
        free(pairs);
        return false;
    }
    evidence->pairs = pairs;
    evidence->count = count;
    evidence->change = location_of(pairs, count);
    evidence->estimate = (pairs[(count - 1) / 2] + pairs[count / 2]) / 2;
    /* Before the least number of rounds, no verdict has had a say in when to stop. */
    evidence->method = rules->open_ended && count >= MIN_ROUNDS ? METHOD_PAIRED_SIGN : METHOD_PAIRED_T;
    if (pairs[0] != 0 || pairs[count - 1] != 0) {
        /* A few coarse values can agree by chance. */
        double grain = scale_step(evidence->scale, result->metric.grain);
        struct error_term *term = &evidence->change.trimmed_term;
        term->error = fmax(term->error, grain / 2 / sqrt((double)count));
    }
    return true;
}

/* What 1 has grown to, spread over several stakes and bet on either sign in every pair. If the signs are fair coins,
 * the chance that it ever reaches 1 / alpha is at most alpha (Ville's inequality). */
static double sign_wealth(size_t agreeing, size_t count)
{
    /* The best stake after n pairs is about 3 / sqrt(n). Without the small ones, the interval would stop narrowing. */
    static const struct {
        double stake, share;
    } bets[] = {{0.95, 0.14}, {0.8, 0.16},  {0.55, 0.24}, {0.3, 0.14},
                {0.15, 0.22}, {0.06, 0.06}, {0.02, 0.03}, {0.006, 0.01}};
    double wealth = 0, won = (double)agreeing, lost = (double)(count - agreeing);
    for (size_t i = 0; i < COUNT_OF(bets); i++) {
        double up = log1p(bets[i].stake), down = log1p(-bets[i].stake);
        wealth += bets[i].share * (exp(won * up + lost * down) + exp(won * down + lost * up)) / 2;
    }
    return wealth;
}

size_t signs_needed(size_t count, double alpha)
{
    size_t low = count / 2 + 1, high = count + 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sign_wealth(middle, count) >= 1 / alpha)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Every median that the bet does not reject. A tie counts for the median in question. */
static struct interval sign_interval(const struct evidence *evidence, double alpha)
{
    size_t count = evidence->count, needed = signs_needed(count, alpha);
    const double *pairs = evidence->pairs;
    if (needed > count) /* not even unanimous pairs could rule out that nothing changed */
        return interval_holding((struct interval){evidence->estimate, pairs[0], pairs[count - 1]}, 0);
    return (struct interval){evidence->estimate, pairs[count - needed], pairs[needed - 1]};
}

struct interval paired_interval(const struct evidence *evidence, double alpha)
{
    if (evidence->method == METHOD_PAIRED_SIGN)
        return sign_interval(evidence, alpha);
    double centre = evidence->change.trimmed, margin = error_margin(evidence->change.trimmed_term, alpha);
    return interval_holding((struct interval){evidence->estimate, centre - margin, centre + margin},
                            evidence->estimate);
}

/* Robbins's mixture boundary, on the root of the summed squares: that scale needs the changes to be symmetric when
 * nothing changed, which the random order makes them, and nothing else. */
struct interval paired_mean_interval(const struct evidence *evidence, double alpha)
{
    double count = (double)evidence->count, mean = evidence->change.mean, error = evidence->change.mean_error;
    double root_of_squares = sqrt(error * error * (count - 1) / count + mean * mean / count);
    double margin = sqrt(log(count / (alpha * alpha))) * root_of_squares;
    return (struct interval){mean, mean - margin, mean + margin};
}
