#include "experiment/rounds.h"

#include <math.h>
#include <sys/param.h>

#include "verdict/stopping.h"
#include "output/comparison.h"

#define DEFAULT_MAX_TIME 10.0
#define NO_SEED (-1)

struct pairing_options pairing_defaults(void)
{
    return (struct pairing_options){.judging = judging_defaults(), .max_time = DEFAULT_MAX_TIME, .seed = NO_SEED};
}

struct option_group pairing_option_group(struct pairing_options *options)
{
    static const struct option_spec specs[] = {
        {"max-time", .kind = OPTION_DURATION, offsetof(struct pairing_options, max_time), "DURATION",
         "Stop after DURATION even without a clear verdict, though not before 10 rounds (default 10s). -r fixes the "
         "rounds "
         "instead"},
        {"seed", .kind = OPTION_INTEGER, offsetof(struct pairing_options, seed), "N",
         "Make the order inside the rounds repeatable", 0, UINT32_MAX},
        {0},
    };
    return (struct option_group){"Rounds:", specs, options};
}

struct contest {
    struct recording recording;
    const struct pairing_options *options;
    size_t side_count;
    int64_t fixed_rounds, next_look;
    uint64_t random;
    struct strings *processes; /* for each side, the benchmarks that are whole executions */
};

/* SplitMix64, whose output is well mixed from the first draw of a small seed on. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static bool play_rounds(struct contest *play, int64_t rounds, struct error *err)
{
    size_t *order = xcalloc(play->side_count, sizeof *order);
    for (int64_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < play->side_count; i++) {
            size_t place = next_random(&play->random) % (i + 1);
            order[i] = order[place];
            order[place] = i;
        }
        session_plan_round(play->recording.session, order);
    }
    free(order);
    return session_execute(play->recording.session, err);
}

static void note_process(void *context, const struct planned_execution *execution)
{
    struct strings *names = &((struct contest *)context)->processes[execution->side];
    if (!strings_contain(names, execution->benchmark))
        strings_add(names, execution->benchmark);
}

/* What the file will hold of a side, as far as the deciding metric goes. */
static struct snapshot snapshot_so_far(const struct contest *play, size_t side)
{
    struct run *run = session_run(play->recording.session, side);
    struct snapshot snapshot = {.id = (int64_t)side + 1,
                                .pairing_uuid = xstrdup(run_info(run)->pairing_uuid.text),
                                .side_count = (int64_t)play->side_count,
                                .fixed_rounds = play->fixed_rounds};
    for (size_t i = 0; i < play->processes[side].count; i++) {
        struct snapshot_benchmark *process = snapshot_benchmark(&snapshot, play->processes[side].items[i]);
        process->is_process = true;
        process->parameters = xasprintf("%zu", i); /* every side goes through the same ones in the same order */
    }
    const char *deciding = play->options->judging.settings.metric;
    deciding = deciding ? deciding : metric_wall_time.name;
    for (size_t i = 0; i < run_series_count(run); i++) {
        struct series_values values = run_series_values(run, i);
        struct snapshot_benchmark *benchmark = snapshot_benchmark(&snapshot, values.benchmark);
        if (!same_text(values.metric.name, deciding) && !metric_is_variant(values.metric.name, deciding))
            continue;
        struct snapshot_series *series = snapshot_add_series(benchmark, &values.metric);
        for (const struct observation *seen = values.observations; seen < values.observations + values.count; seen++)
            *PUSH(series->values) = (struct snapshot_value){.value = seen->value, .round = seen->repetition};
    }
    return snapshot;
}

static void add_estimate(struct buffer *note, const struct comparison *comparison, size_t side)
{
    buffer_printf(note, "%s%c ", note->length ? ", " : "", (char)('A' + side));
    if (comparison->deciding.count > 1) {
        buffer_printf(note, "%zu worse, %zu better", comparison->tally[VERDICT_WORSE],
                      comparison->tally[VERDICT_BETTER]);
        return;
    }
    const struct outcome *outcome = &comparison->deciding.items[0]->outcome;
    buffer_add_text(note, change_text(outcome->ratio.estimate).text);
    if (outcome->pairs > 2)
        buffer_printf(note, " (%s to %s)", change_text(outcome->ratio.low).text, change_text(outcome->ratio.high).text);
}

/* Judges what has been measured, and puts the estimate on the progress line. Where nothing can be compared, more
 * rounds would not help; the final verdict says why. */
static enum appetite take_a_look(struct contest *play)
{
    enum appetite appetite = APPETITE_NONE;
    struct buffer note = {0};
    for (size_t side = 1; side < play->side_count; side++) {
        struct comparison comparison = {.settings = play->options->judging.settings};
        *PUSH(comparison.sides[BASE].runs) = snapshot_so_far(play, 0);
        *PUSH(comparison.sides[CANDIDATE].runs) = snapshot_so_far(play, side);
        struct error ignored;
        if (comparison_match(&comparison, &ignored) && comparison.deciding.count) {
            comparison_judge(&comparison);
            enum appetite wanted =
                appetite_for_rounds(comparison.deciding.items, comparison.deciding.count, &comparison.rules,
                                    (size_t)session_rounds(play->recording.session));
            appetite = MAX(appetite, wanted);
            add_estimate(&note, &comparison, side);
        }
        comparison_free(&comparison);
    }
    snprintf(play->recording.progress.note, sizeof play->recording.progress.note, "%s", buffer_text(&note));
    buffer_free(&note);
    return appetite;
}

/* With -r all the rounds are executed at once, so the progress line asks for the estimate. */
static void refresh_estimate(void *context)
{
    struct contest *play = context;
    int64_t rounds = session_rounds(play->recording.session);
    if (rounds >= play->next_look) {
        take_a_look(play);
        play->next_look = (int64_t)next_look((size_t)rounds);
    }
}

/* --for takes all of its time, whatever the verdict. */
static bool play_until_clear(struct contest *play, struct error *err)
{
    const struct measuring_options *measuring = &play->options->measuring;
    struct session *session = play->recording.session;
    double limit = measuring->duration > 0 ? measuring->duration : play->options->max_time;
    play->recording.progress.expected_seconds = limit;
    for (int64_t more = MAX(measuring->repetitions, 1); more > 0;) {
        if (!play_rounds(play, more, err))
            return false;
        if (launcher_interruption())
            break;
        int64_t rounds = session_rounds(session);
        double seconds = session_seconds(session), per_round = seconds / (double)rounds;
        enum appetite appetite = take_a_look(play);
        bool wants_more = appetite == APPETITE_IN_TIME || measuring->duration > 0;
        if (appetite != APPETITE_OVERTIME && !(wants_more && seconds < limit))
            break;
        more = (int64_t)next_look((size_t)rounds) - rounds;
        if (appetite != APPETITE_OVERTIME)
            more = (int64_t)fmin((double)more, ceil((limit - seconds) / per_round));
        more = MIN(more, session_max_rounds(session) - rounds);
        play->recording.progress.expected_seconds = fmax(limit, per_round * (double)MAX(rounds + more, MIN_ROUNDS));
    }
    return true;
}

static bool play_all(struct contest *play, struct error *err)
{
    for (size_t side = 0; side < play->side_count; side++) {
        struct run *run = session_run(play->recording.session, side);
        run_info(run)->fixed_rounds = (int)play->fixed_rounds;
        run_set_fact(run, "seed", whole_number((int64_t)play->random).text);
    }
    if (!play->fixed_rounds)
        return play_until_clear(play, err);
    play->recording.progress.refresh = refresh_estimate;
    play->recording.progress.context = play;
    return play_rounds(play, play->fixed_rounds, err);
}

static bool judge_sides(const struct contest *play, struct store *store, struct comparison *comparisons,
                        struct error *err)
{
    const struct session *session = play->recording.session;
    for (size_t side = 1; side < play->side_count; side++) {
        int64_t ids[] = {run_stored_id(session_run(session, 0)), run_stored_id(session_run(session, side))};
        struct chosen_runs runs[] = {{.ids = {&ids[BASE], 1, 1}}, {.ids = {&ids[CANDIDATE], 1, 1}}};
        if (!judge_stored_runs(store, runs, &play->options->judging.settings, &comparisons[side - 1], err))
            return error_prefix(err, "judging the stored runs %lld and %lld", (long long)ids[0], (long long)ids[1]);
    }
    return true;
}

bool measure_paired(struct invocation *call, struct session *session, size_t side_count, struct store *store,
                    const struct pairing_options *options, struct comparison *comparisons, struct error *err)
{
    const struct measuring_options *measuring = &options->measuring;
    if (!session_check_rounds(session, MAX(measuring->repetitions, 1), err))
        return false;
    struct contest play = {
        .options = options,
        .side_count = side_count,
        .fixed_rounds = measuring->duration > 0 ? 0 : measuring->repetitions,
        .next_look = 1,
        .random = options->seed == NO_SEED ? arc4random() : (uint64_t)options->seed,
        .processes = xcalloc(side_count, sizeof *play.processes),
    };
    session_preview(session, 1, note_process, &play);
    recording_begin(&play.recording, session, store, measuring);
    bool ok = play_all(&play, err);
    ok = recording_finish(&play.recording, call, ok, err) && judge_sides(&play, store, comparisons, err);
    sink_free(play.recording.sink);
    for (size_t side = 0; side < side_count; side++)
        strings_free(&play.processes[side]);
    free(play.processes);
    return ok;
}
