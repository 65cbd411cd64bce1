#include "verdict/functions.h"

#include <math.h>
#include <sys/param.h>

#include "stats/parts.h"
#include "verdict/function_rows.h"

#define DRIFT_BETWEEN_RUNS 0.1
/* A function's own time moves by a few percent with where the linker puts it. So its change must be past this many
 * thresholds of itself and this fraction of a threshold of the whole, or else past a whole threshold of the whole. */
#define THRESHOLD_FACTOR 5
#define SETTLED_PRECISION 0.07 /* the margins of the named functions, as a fraction of their changes */

struct function_judging {
    struct function_rows rows;
    struct parts_design design;
    double threshold;
    double whole; /* without the waiting, so that a busy machine hides no function */
};

static double change_of(const struct part *part)
{
    return part->mean[1] - part->mean[0];
}

static double smallest_change(const struct function_judging *judging, const struct part *part)
{
    double of_whole =
        judging->threshold * (judging->whole + (part->keeps_pace ? 0 : fmin(part->mean[0], part->mean[1])));
    double of_itself = judging->threshold * THRESHOLD_FACTOR * fmin(part->mean[0], part->mean[1]);
    return fmin(of_whole, fmax(of_itself, of_whole / THRESHOLD_FACTOR));
}

static enum function_verdict verdict_of(const struct function_judging *judging, const struct part *part)
{
    double change = change_of(part), smallest = smallest_change(judging, part);
    if (part->is_discovery && fabs(change) > smallest)
        return change > 0 ? FUNCTION_WORSE : FUNCTION_BETTER;
    return fabs(change) + part->margin <= smallest ? FUNCTION_SAME : FUNCTION_INCONCLUSIVE;
}

/* Rows that have passed cost among them. */
struct row_groups {
    size_t *leaders;
    size_t *partners; /* for each row, the one that it passed most with */
    double *amounts;  /* and how much */
    double *passed;   /* with all of them */
};

static size_t leader_of(const struct row_groups *groups, size_t row)
{
    while (groups->leaders[row] != row)
        row = groups->leaders[row];
    return row;
}

static void join(struct row_groups *groups, size_t a, size_t b, double amount)
{
    groups->leaders[leader_of(groups, a)] = leader_of(groups, b);
    size_t rows[] = {a, b};
    for (int i = 0; i < 2; i++) {
        groups->passed[rows[i]] += amount;
        if (amount > groups->amounts[rows[i]]) {
            groups->amounts[rows[i]] = amount;
            groups->partners[rows[i]] = rows[1 - i];
        }
    }
}

/* Inlining shows as a call that only one side makes, with the caller's own cost higher on the other. */
static void join_inlined(const struct function_judging *judging, const struct function_change *changes,
                         struct row_groups *groups)
{
    for (int side = 0; side < 2; side++) {
        struct lone_calls calls = find_lone_calls(&judging->rows, side);
        for (const struct lone_call *call = calls.list.items; call < calls.list.items + calls.list.count; call++) {
            const struct part *callee = &judging->rows.parts[call->callee],
                              *caller = &judging->rows.parts[call->caller];
            double amount = call->share * callee->mean[side];
            double lost = callee->mean[side] - callee->mean[!side], gained = caller->mean[!side] - caller->mean[side];
            bool callee_changed = function_is_named(&changes[call->callee]);
            /* A rare call can be missed by chance, and then the callee has not lost what the call cost. */
            bool has_left = lost > 0.8 * amount && (callee_changed ? amount > lost / 10 : callee->mean[!side] == 0);
            bool has_arrived =
                function_is_named(&changes[call->caller]) ? gained > 0 : callee_changed && gained > amount / 2;
            if (has_left && has_arrived)
                join(groups, call->callee, call->caller, fmin(amount, gained));
        }
        free(calls.list.items);
    }
}

static struct part *sum_groups(const struct function_rows *rows, const struct row_groups *groups)
{
    struct part *sums = xcalloc(rows->count + 1, sizeof *sums);
    for (size_t row = 0; row < rows->count; row++) {
        sums[row] = rows->parts[row];
        for (int side = 0; side < 2; side++)
            sums[row].values[side] = xcalloc(sums[row].count[side] + 1, sizeof(double));
    }
    for (size_t row = 0; row < rows->count; row++) {
        for (int side = 0; side < 2; side++) {
            for (size_t i = 0; i < sums[row].count[side]; i++)
                sums[leader_of(groups, row)].values[side][i] += rows->parts[row].values[side][i];
        }
    }
    return sums;
}

/* A function that passed on a good part of its change keeps its verdict only if its group has the same one. */
static void mark_moves(const struct function_judging *judging, struct function_change *changes)
{
    size_t count = judging->rows.count;
    struct row_groups groups = {xcalloc(count + 1, sizeof(size_t)), xcalloc(count + 1, sizeof(size_t)),
                                xcalloc(count + 1, sizeof(double)), xcalloc(count + 1, sizeof(double))};
    for (size_t row = 0; row < count; row++)
        groups.leaders[row] = row;
    join_inlined(judging, changes, &groups);
    struct part *sums = sum_groups(&judging->rows, &groups);
    judge_parts(sums, count, &judging->design);
    for (size_t row = 0; row < count; row++) {
        if (!function_is_named(&changes[row]) || groups.passed[row] < fabs(change_of(&judging->rows.parts[row])) / 4)
            continue;
        changes[row].moved_with = xstrdup(changes[groups.partners[row]].function);
        if (verdict_of(judging, &sums[leader_of(&groups, row)]) != changes[row].verdict)
            changes[row].verdict = FUNCTION_MOVED;
    }
    free_parts(sums, count);
    free(groups.leaders);
    free(groups.partners);
    free(groups.amounts);
    free(groups.passed);
}

/* The named functions are known closely, and the others could not hide one that rivals them. An interval that narrow
 * is some 28 standard errors from nothing, so stopping on it adds no false discoveries. */
static bool is_settled(const struct function_judging *judging, const struct function_change *changes)
{
    double named = 0, margins = 0, hidden = 0;
    bool all_same = true;
    for (size_t row = 0; row < judging->rows.count; row++) {
        const struct part *part = &judging->rows.parts[row];
        all_same &= changes[row].verdict == FUNCTION_SAME;
        if (function_is_named(&changes[row])) {
            named += fabs(change_of(part));
            margins = hypot(margins, part->margin);
        } else if (part->keeps_pace && changes[row].verdict != FUNCTION_SAME) {
            hidden = fmax(hidden, fabs(change_of(part)) + part->margin);
        }
    }
    return all_same || (named > 0 && margins <= SETTLED_PRECISION * named && hidden <= named / 4);
}

/* Functions that were seen only as callers. */
static void drop_costless(struct function_changes *changes)
{
    size_t kept = 0;
    for (struct function_change *change = changes->list.items; change < changes->list.items + changes->list.count;
         change++) {
        if (change->base != 0 || change->candidate != 0) {
            changes->list.items[kept++] = *change;
        } else {
            free(change->function);
            free(change->object);
        }
    }
    changes->list.count = kept;
}

static int by_slowdown(const void *left, const void *right)
{
    const struct function_change *a = left, *b = right;
    double first = a->candidate - a->base, second = b->candidate - b->base;
    if ((a->verdict == FUNCTION_WORSE) != (b->verdict == FUNCTION_WORSE))
        return a->verdict == FUNCTION_WORSE ? -1 : 1;
    return first != second ? (first > second ? -1 : 1) : strcmp(a->function, b->function);
}

static bool took_turns(const struct run *base, const struct run *candidate)
{
    return *base->pairing_uuid.text && same_text(base->pairing_uuid.text, candidate->pairing_uuid.text);
}

struct function_changes *compare_benchmarks_functions(const struct benchmark *const sides[SIDE_COUNT], double threshold)
{
    const struct profile *profiles[] = {sides[BASE]->profile, sides[CANDIDATE]->profile};
    if (!profiles[BASE] || !profiles[CANDIDATE] || !same_text(profiles[BASE]->unit, profiles[CANDIDATE]->unit))
        return NULL;
    bool paired = took_turns(sides[BASE]->run, sides[CANDIDATE]->run);
    struct function_judging judging = {.rows = match_functions(profiles, paired), .threshold = threshold};
    double grain = fmax(profiles[BASE]->grain, profiles[CANDIDATE]->grain);
    judging.design = (struct parts_design){.paired = paired,
                                           .grain = grain,
                                           .drift = paired || grain == 0 ? 0 : DRIFT_BETWEEN_RUNS,
                                           .smallest = threshold / THRESHOLD_FACTOR,
                                           .wholes_differ = sides[BASE]->has_cases || sides[CANDIDATE]->has_cases};
    const struct function_rows *rows = &judging.rows;
    judge_parts(rows->parts, rows->count, &judging.design);
    for (size_t row = 0; row < rows->count; row++) /* which functions are rare depends on the number of samples */
        rows->parts[row].is_discovery &= !same_text(rows->names[row].function, FUNCTION_RARE);
    for (size_t row = 0; row < rows->count; row++)
        judging.whole += rows->parts[row].keeps_pace ? (rows->parts[row].mean[0] + rows->parts[row].mean[1]) / 2 : 0;

    struct function_changes changes = {
        .benchmark = xstrdup(sides[CANDIDATE]->name),
        .unit = xstrdup(profiles[BASE]->unit),
        .profiles = {profiles[BASE], profiles[CANDIDATE]},
        .can_be_judged = MIN(profiles[BASE]->executions, profiles[CANDIDATE]->executions) > (grain > 0)};
    for (size_t row = 0; row < rows->count; row++) {
        const struct part *part = &rows->parts[row];
        const struct row_name *name = &rows->names[row];
        *PUSH(changes.list) = (struct function_change){xstrdup(name->function),
                                                       xstrdup(name->object),
                                                       name->is_in_program,
                                                       part->mean[0],
                                                       part->mean[1],
                                                       change_of(part) - part->margin,
                                                       change_of(part) + part->margin,
                                                       verdict_of(&judging, part),
                                                       NULL};
    }
    if (rows->count) {
        changes.is_settled = is_settled(&judging, changes.list.items);
        mark_moves(&judging, changes.list.items);
        drop_costless(&changes);
        qsort(changes.list.items, changes.list.count, sizeof *changes.list.items, by_slowdown);
    }
    function_rows_free(&judging.rows);
    return memcpy(xcalloc(1, sizeof changes), &changes, sizeof changes);
}

static const struct benchmark *last_profiled(const struct selection *side, const struct benchmark *benchmark)
{
    struct occurrences found = selection_find(side, benchmark->name);
    for (size_t i = found.count; i-- > 0;) {
        if (found.items[i]->profile)
            return found.items[i];
    }
    return benchmark;
}

bool wants_profile(const struct comparison *comparison)
{
    bool is_slower = false;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct result *result = comparison->deciding.items[i];
        is_slower |= result->judgement.verdict == VERDICT_WORSE && !same_text(result->metric.unit, "B");
    }
    for (size_t i = 0; i < comparison->matches.count; i++)
        is_slower &= !comparison->matches.items[i].functions;
    return is_slower;
}

void find_function_changes(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->matches.count; i++) {
        struct match *match = &comparison->matches.items[i];
        /* A comparison that was read back has a match for each metric. */
        if (match->benchmark[BASE]->kind != BENCHMARK_PROCESS ||
            (i && match[-1].benchmark[BASE] == match->benchmark[BASE]))
            continue;
        const struct benchmark *sides[SIDE_COUNT];
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            sides[side] = last_profiled(&comparison->sides[side], match->benchmark[side]);
        double own = sides[BASE]->threshold;
        match->functions = compare_benchmarks_functions(
            sides, own > 0 && !(comparison->settings.threshold > 0) ? own : comparison->threshold);
    }
}
