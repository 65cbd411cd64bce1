#include "stats/parts.h"

#include <math.h>

#include "base/memory.h"
#include "stats/describe.h"
#include "stats/distribution.h"

/* Below the 5% that is promised, since two builds of one source also differ a little in where their code lands. */
#define FALSE_DISCOVERIES 0.02
#define BULK_CHANGED 0.01  /* the p value below which the bulk has a change of its own */
#define AGREES 0.1         /* and below which a part's plain values bear out what its pace says */
#define VOTING_SHARE 0.005 /* a smaller part has no say in what the typical ratio is */
#define IN_LINE_ERRORS 3   /* standard errors from the typical ratio */
#define UNEVEN_DRIFT 0.5   /* of the drift: a busy neighbour slows some code more than other */

struct part_difference {
    double mean[2], error, freedom;
};

static struct part_difference difference_of(double *const values[2], const size_t count[2],
                                            const struct parts_design *design, double drift)
{
    struct part_difference result = {.error = INFINITY, .freedom = 1};
    for (int side = 0; side < 2; side++)
        result.mean[side] = count[side] ? mean_of(values[side], count[side]) : 0;
    if (count[0] < 2 || count[1] < 2) {
        /* One sample says nothing about the spread, but one exact count needs none. */
        result.error = design->grain == 0 ? 0 : INFINITY;
        return result;
    }
    /* A few coarse values can agree by chance, and a rare part can be missed on one side. */
    double least = design->grain * fmin(design->grain / 2, result.mean[0] + result.mean[1]) / 2, variance = 0,
           spread = 0;
    if (design->paired) {
        double *changes = copy_values(values[1], count[1]);
        for (size_t i = 0; i < count[0]; i++)
            changes[i] -= values[0][i];
        variance = fmax(variance_of(changes, count[0]), least) / (double)count[0];
        spread = variance * variance / (double)(count[0] - 1);
        free(changes);
    } else {
        for (int side = 0; side < 2; side++) {
            double term = fmax(variance_of(values[side], count[side]), least) / (double)count[side];
            variance += term;
            spread += term * term / (double)(count[side] - 1);
        }
    }
    variance += pow(drift * fmin(result.mean[0], result.mean[1]), 2);
    result.error = sqrt(variance);
    result.freedom = spread > 0 ? variance * variance / spread : INFINITY; /* Welch and Satterthwaite */
    return result;
}

static double change_of(const struct part_difference *difference)
{
    return difference->mean[1] - difference->mean[0];
}

static double p_value(const struct part_difference *difference)
{
    double size = fabs(change_of(difference));
    if (size == 0 || isinf(difference->error))
        return 1;
    return difference->error > 0 ? 2 * student_tail(size / difference->error, difference->freedom) : 0;
}

/* The part as it would have been if the bulk had cost the same in every execution: a ratio estimate, linearised, so
 * that an execution with few samples does no harm. */
static struct part_difference difference_at_pace(const struct part *part, const struct part *bulk,
                                                 const struct parts_design *design)
{
    double *values[2], pace = (bulk->mean[0] + bulk->mean[1]) / 2;
    for (int side = 0; side < 2; side++) {
        double share = mean_of(part->values[side], part->count[side]) / bulk->mean[side];
        values[side] = copy_values(part->values[side], part->count[side]);
        for (size_t i = 0; i < part->count[side] && bulk->values[side]; i++)
            values[side][i] =
                (values[side][i] - share * (bulk->values[side][i] - bulk->mean[side])) * pace / bulk->mean[side];
    }
    struct part_difference result = difference_of(values, part->count, design, design->drift * UNEVEN_DRIFT);
    free(values[0]);
    free(values[1]);
    return result;
}

static void add_to_sum(struct part *sum, const struct part *part)
{
    for (int side = 0; side < 2; side++) {
        if (!sum->values[side])
            sum->values[side] = xcalloc(part->count[side] + 1, sizeof(double));
        sum->count[side] = part->count[side];
        for (size_t i = 0; i < part->count[side]; i++)
            sum->values[side][i] += part->values[side][i];
        sum->mean[side] += part->mean[side];
    }
}

/* The sum of the parts whose ratio between the sides is in line with the median one. */
static struct part find_bulk(const struct part *parts, const struct part_difference *plain, size_t count, double whole,
                             bool *is_in_bulk)
{
    ARRAY(double) ratios = {0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i].keeps_pace && fmin(parts[i].mean[0], parts[i].mean[1]) > VOTING_SHARE * whole)
            *PUSH(ratios) = log(parts[i].mean[1] / parts[i].mean[0]);
    }
    struct part bulk = {0};
    double typical = ratios.count ? exp(median_in_place(ratios.items, ratios.count) / 2) : NAN;
    for (size_t i = 0; i < count; i++) {
        is_in_bulk[i] = parts[i].keeps_pace && fabs(parts[i].mean[1] / typical - parts[i].mean[0] * typical) <=
                                                   IN_LINE_ERRORS * plain[i].error;
        if (is_in_bulk[i])
            add_to_sum(&bulk, &parts[i]);
    }
    free(ratios.items);
    return bulk;
}

/* The largest p value that is a discovery, or -1. */
static double discovery_limit(const double *p_values, size_t count)
{
    ARRAY(double) tested = {0};
    for (size_t i = 0; i < count; i++) {
        if (!isnan(p_values[i]))
            *PUSH(tested) = p_values[i];
    }
    double limit = -1;
    if (tested.count)
        sort_values(tested.items, tested.count);
    for (size_t rank = 1; rank <= tested.count; rank++) {
        if (tested.items[rank - 1] <= FALSE_DISCOVERIES * (double)rank / (double)tested.count)
            limit = tested.items[rank - 1];
    }
    free(tested.items);
    return limit;
}

void judge_parts(struct part *parts, size_t count, const struct parts_design *design)
{
    struct part_difference *plain = xcalloc(count + 1, sizeof *plain);
    double *p_values = xcalloc(count + 1, sizeof *p_values), whole = 0;
    for (size_t i = 0; i < count; i++) {
        plain[i] = difference_of(parts[i].values, parts[i].count, design, design->drift);
        for (int side = 0; side < 2; side++)
            parts[i].mean[side] = plain[i].mean[side];
        whole += parts[i].keeps_pace ? (parts[i].mean[0] + parts[i].mean[1]) / 2 : 0;
    }
    bool *is_in_bulk = xcalloc(count + 1, sizeof *is_in_bulk);
    struct part bulk = find_bulk(parts, plain, count, whole, is_in_bulk);
    struct part_difference of_bulk = difference_of(bulk.values, bulk.count, design, design->drift);
    bool sets_pace = bulk.values[0] && bulk.values[1] && bulk.mean[0] > 0 && bulk.mean[1] > 0 &&
                     (design->wholes_differ || (design->grain > 0 && p_value(&of_bulk) > BULK_CHANGED));

    for (size_t i = 0; i < count; i++) {
        struct part *part = &parts[i];
        struct part_difference best =
            sets_pace && part->keeps_pace ? difference_at_pace(part, &bulk, design) : plain[i];
        /* A small bulk is too noisy to set the pace, and a part that is much of the bulk would be its own measure. */
        if (!design->wholes_differ &&
            (best.error > plain[i].error || (is_in_bulk[i] && part->mean[0] > bulk.mean[0] / 3)))
            best = plain[i];
        /* Otherwise a part that stood still would be blamed for a change in the bulk that went unnoticed. */
        bool agrees = design->wholes_differ
                          ? sets_pace && part->keeps_pace
                          : change_of(&best) * change_of(&plain[i]) > 0 && p_value(&plain[i]) < AGREES;
        p_values[i] = part->mean[0] + part->mean[1] < design->smallest * whole ? NAN : agrees ? p_value(&best) : 1;
        part->mean[0] = best.mean[0];
        part->mean[1] = best.mean[1];
        part->margin = best.error * student_critical(0.025, best.freedom);
    }
    double limit = discovery_limit(p_values, count);
    for (size_t i = 0; i < count; i++)
        parts[i].is_discovery = p_values[i] <= limit;
    free(bulk.values[0]);
    free(bulk.values[1]);
    free(is_in_bulk);
    free(p_values);
    free(plain);
}
