#include "experiment/rounds.h"

#include <math.h>
#include <sys/param.h>

#include "base/number.h"
#include "experiment/judging.h"
#include "experiment/suite_rounds.h"
#include "model/ranking.h"
#include "model/repeatability.h"
#include "verdict/comparison.h"
#include "verdict/stopping.h"

/* In so few rounds, looking after each has used next to none of the risk. */
#define MOST_ROUNDS_TO_FIX 20

struct rounds {
    struct recording recording;
    const struct experiment_settings *settings;
    size_t side_count;
    int64_t fixed, next_look;
    uint64_t random;
    struct share *shares;   /* for each process of a suite; else NULL */
    size_t *order, planned; /* of the sides in the latest round, and the number of rounds */
};

/* SplitMix64, whose output is well mixed from the first draw of a small seed on. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* The second round mirrors the first. Else a few rounds might all have one order, and what a side gains by its place
 * would pass for a change. */
static void draw_order(struct rounds *turns)
{
    size_t *order = turns->order, count = turns->side_count;
    bool mirrors = ++turns->planned == 2;
    for (size_t i = 0; i < (mirrors ? count / 2 : count); i++) {
        size_t place = mirrors ? count - 1 - i : next_random(&turns->random) % (i + 1), side = mirrors ? order[i] : i;
        order[i] = order[place];
        order[place] = side;
    }
}

static void plan_rounds(struct rounds *turns, int64_t rounds)
{
    for (int64_t round = 0; round < rounds; round++) {
        draw_order(turns);
        session_plan_round(turns->recording.session, turns->order);
    }
}

static bool execute_rounds(struct rounds *turns, int64_t rounds, struct error *err)
{
    plan_rounds(turns, rounds);
    return session_execute(turns->recording.session, err);
}

static void add_estimate(struct buffer *note, const struct comparison *comparison, size_t side)
{
    buffer_printf(note, "%s%c ", note->length ? ", " : "", (char)('A' + side));
    if (comparison->deciding.count > 1) {
        buffer_printf(note, "%zu worse, %zu better", comparison->tally[VERDICT_WORSE],
                      comparison->tally[VERDICT_BETTER]);
        return;
    }
    const struct judgement *judgement = &comparison->deciding.items[0]->judgement;
    buffer_add_text(note, change_text(judgement->ratio.estimate).text);
    if (judgement->pairs > 2)
        buffer_printf(note, " (%s to %s)", change_text(judgement->ratio.low).text,
                      change_text(judgement->ratio.high).text);
}

/* Counts that repeat have no drift and no tail for more rounds to find. */
static bool is_clear_by_counts(const struct comparison *comparison)
{
    return !comparison->tally[VERDICT_INCONCLUSIVE] && run_counts_repeat(comparison->sides[BASE].runs.items[0]) &&
           run_counts_repeat(comparison->sides[CANDIDATE].runs.items[0]);
}

/* The caller frees the comparison, whether or not it has anything to decide. */
static bool match_sides(const struct rounds *turns, size_t base, size_t candidate, struct comparison *comparison)
{
    *comparison = (struct comparison){.settings = turns->settings->verdict};
    *PUSH(comparison->sides[BASE].runs) = session_run(turns->recording.session, base);
    *PUSH(comparison->sides[CANDIDATE].runs) = session_run(turns->recording.session, candidate);
    struct error ignored;
    return comparison_match(comparison, &ignored) && comparison->deciding.count;
}

/* Three or more sides are ranked, and each may be clear against A while two of them are not yet told apart. */
static bool ranking_is_open(const struct rounds *turns)
{
    size_t count = turns->side_count;
    bool is_open = false;
    for (size_t candidate = 1; count > 2 && !is_open && candidate < count; candidate++) {
        for (size_t base = 0; !is_open && base < candidate; base++) {
            struct comparison pair;
            if (match_sides(turns, base, candidate, &pair)) {
                pair.rules.candidates = pairs_among(count);
                comparison_decide(&pair);
                is_open = pair.tally[VERDICT_INCONCLUSIVE];
            }
            comparison_free(&pair);
        }
    }
    return is_open;
}

/* Judges what has been measured, and puts the estimate on the progress line. Where nothing can be compared, more
 * rounds would not help; the final verdict says why. */
static enum need take_a_look(struct rounds *turns)
{
    enum need need = NEED_NO_MORE;
    struct buffer note = {0};
    for (size_t i = 0; turns->shares && i < session_process_count(turns->recording.session); i++) {
        turns->shares[i].need = NEED_NO_MORE;
        turns->shares[i].has_changed = false;
    }
    for (size_t side = 1; side < turns->side_count; side++) {
        struct comparison comparison;
        if (match_sides(turns, 0, side, &comparison)) {
            comparison_decide(&comparison);
            enum need wanted = need_for_rounds(comparison.deciding.items, comparison.deciding.count, &comparison.rules,
                                               (size_t)session_rounds(turns->recording.session));
            need = is_clear_by_counts(&comparison) ? need : MAX(need, wanted);
            add_estimate(&note, &comparison, side);
            if (turns->shares)
                note_needs(turns->shares, turns->recording.session, &comparison, is_clear_by_counts(&comparison));
        }
        comparison_free(&comparison);
    }
    snprintf(turns->recording.progress.note, sizeof turns->recording.progress.note, "%s", buffer_text(&note));
    buffer_free(&note);
    return need;
}

/* With -r all the rounds are executed at once, so the progress line asks for the estimate. */
static void refresh_estimate(void *context)
{
    struct rounds *turns = context;
    int64_t rounds = session_rounds(turns->recording.session);
    if (rounds >= turns->next_look) {
        take_a_look(turns);
        turns->next_look = (int64_t)next_look((size_t)rounds);
    }
}

static void fix_rounds(struct rounds *turns, int64_t rounds)
{
    turns->fixed = rounds;
    for (size_t side = 0; side < turns->side_count; side++)
        session_run(turns->recording.session, side)->fixed_rounds = (int)rounds;
}

/* --together is for long programs, whose time is up after a few rounds. The clock has then chosen their number, not the
 * results, so they are judged as fixed ones, which is far sharper. */
static enum need look_for_need(struct rounds *turns, bool is_time_up)
{
    int64_t rounds = session_rounds(turns->recording.session);
    if (!turns->fixed) {
        enum need need = take_a_look(turns);
        if (need == NEED_NO_MORE && !is_time_up && ranking_is_open(turns))
            return NEED_MORE_IN_TIME;
        if (need != NEED_MORE_IN_TIME || !is_time_up || !turns->settings->session.together || rounds < MIN_ROUNDS ||
            rounds > MOST_ROUNDS_TO_FIX)
            return need;
    }
    fix_rounds(turns, rounds);
    return take_a_look(turns);
}

/* --for takes all of its time, whatever the verdict. */
static bool execute_until_clear(struct rounds *turns, struct error *err)
{
    const struct experiment_settings *settings = turns->settings;
    struct session *session = turns->recording.session;
    double usual = settings->duration > 0 ? settings->duration : time_for_need(NEED_MORE_IN_TIME, settings->max_time);
    turns->recording.progress.expected_seconds = usual;
    for (int64_t more = MAX(settings->repetitions, 1); more > 0;) {
        if (!execute_rounds(turns, more, err))
            return false;
        if (launcher_interruption() || session_is_hopeless(session))
            break;
        int64_t rounds = session_rounds(session);
        double seconds = session_seconds(session), per_round = seconds / (double)rounds;
        enum need need = look_for_need(turns, seconds >= usual);
        double limit = settings->duration > 0 && need != NEED_MORE_OVERTIME ? settings->duration
                                                                            : time_for_need(need, settings->max_time);
        if (seconds >= limit)
            break;
        more = (int64_t)fmin((double)(next_look((size_t)rounds) - (size_t)rounds), ceil((limit - seconds) / per_round));
        more = MIN(more, session_max_rounds(session) - rounds);
        int64_t least = need == NEED_MORE_FOR_A_TAIL ? ROUNDS_TO_SEE_A_TAIL : MIN_ROUNDS;
        turns->recording.progress.expected_seconds =
            fmax(usual, fmin(limit, per_round * (double)MAX(rounds + more, least)));
    }
    return true;
}

static bool execute_shares(struct rounds *turns, struct error *err)
{
    struct session *session = turns->recording.session;
    for (size_t i = 0; i < session_process_count(session) && !launcher_interruption(); i++) {
        struct share *share = &turns->shares[i];
        double before = session_seconds(session);
        share->rounds += share->more;
        session_limit_rounds(session, i, share->rounds);
        if (share->more && !execute_rounds(turns, share->rounds - (int64_t)turns->planned, err))
            return false;
        share->seconds += session_seconds(session) - before;
    }
    return true;
}

/* A benchmark that is settled rests, unless the verdicts on the others make it unclear again. */
static bool execute_suite(struct rounds *turns, struct error *err)
{
    const struct experiment_settings *settings = turns->settings;
    struct session *session = turns->recording.session;
    size_t count = session_process_count(session);
    double max_time = settings->duration > 0 ? settings->duration : settings->max_time, seconds;
    for (size_t i = 0; i < count; i++) {
        int64_t own = session_process(session, 0, i)->recipe->repetitions;
        turns->shares[i].more =
            own ? own : MAX(settings->repetitions, MIN(first_rounds(settings, turns->side_count), MIN_SLOW_ROUNDS));
        session_limit_rounds(session, i, 0);
    }
    do {
        turns->recording.progress.expected_seconds = suite_time(turns->shares, count, turns->side_count, max_time);
        if (!execute_shares(turns, err))
            return false;
        take_a_look(turns);
        for (size_t i = 0; i < count; i++) {
            struct share *share = &turns->shares[i];
            share->need = MAX(share->need, settings->duration > 0 ? NEED_MORE_IN_TIME : NEED_NO_MORE);
            if (!session_can_compare(session, i) || session_process(session, 0, i)->recipe->repetitions)
                share->need = NEED_NO_MORE;
        }
        seconds = suite_time(turns->shares, count, turns->side_count, max_time);
    } while (!launcher_interruption() &&
             share_rounds(turns->shares, count, seconds, max_time, session_max_rounds(session)));
    return true;
}

static void profile_only_changes(struct rounds *turns)
{
    struct session *session = turns->recording.session;
    take_a_look(turns);
    for (size_t i = 0; i < session_process_count(session); i++)
        session_set_profiled(session, i, turns->shares[i].has_changed);
}

static bool execute_all(struct rounds *turns, struct error *err)
{
    fix_rounds(turns, turns->fixed);
    for (size_t side = 0; side < turns->side_count; side++)
        run_set_fact(session_run(turns->recording.session, side), "seed", whole_number((int64_t)turns->random).text);
    if (!turns->fixed)
        return turns->shares ? execute_suite(turns, err) : execute_until_clear(turns, err);
    turns->recording.progress.refresh = refresh_estimate;
    turns->recording.progress.context = turns;
    return execute_rounds(turns, turns->fixed, err);
}

bool measure_in_turns(const struct experiment *experiment, const struct side *sides, size_t side_count,
                      struct comparisons *comparisons, struct error *err)
{
    const struct experiment_settings *settings = experiment->settings;
    struct session *session = session_open(experiment->launcher, &settings->session, sides, side_count, err);
    if (!session)
        return false;
    struct rounds turns = {
        .settings = settings,
        .side_count = side_count,
        .fixed = settings->duration > 0 ? 0 : settings->repetitions,
        .next_look = 1,
        .random = settings->seed == NO_SEED ? arc4random() : (uint64_t)settings->seed,
        .order = xcalloc(side_count, sizeof *turns.order),
        .shares = session_is_suite(session) ? xcalloc(session_process_count(session), sizeof *turns.shares) : NULL,
    };
    recording_begin(&turns.recording, session, experiment);
    bool ok = execute_all(&turns, err);
    if (ok && turns.shares && settings->session.profile)
        profile_only_changes(&turns);
    ok = recording_finish(&turns.recording, ok, err);
    struct error failure;
    if (ok && !session_check_benchmarks(session, &failure))
        replace_text(&comparisons->failure, failure.message);
    for (size_t side = 1; ok && side < side_count; side++) {
        int64_t ids[] = {session_run(session, 0)->id, session_run(session, side)->id};
        struct chosen_runs runs[] = {{.ids = {&ids[BASE], 1, 1}}, {.ids = {&ids[CANDIDATE], 1, 1}}};
        ok = judge_stored_runs(experiment->store, runs, &settings->verdict, comparisons, err) ||
             error_prefix(err, "judging the stored runs %lld and %lld", (long long)ids[0], (long long)ids[1]);
    }
    free(turns.order);
    free(turns.shares);
    session_free(session);
    sink_free(turns.recording.sink);
    return ok;
}
