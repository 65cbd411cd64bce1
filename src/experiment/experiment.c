#include "experiment/experiment.h"

#include <math.h>

#include "experiment/profiling.h"
#include "experiment/turn.h"
#include "measure/collect/collector.h"
#include "model/repeatability.h"
#include "output/plan.h"
#include "output/rescue.h"
#include "verdict/stopping.h"

#define DEFAULT_REPETITIONS 3
#define MOST_SIMULATED_ROUNDS 10

int64_t first_rounds(const struct experiment_settings *settings, size_t side_count)
{
    if (settings->repetitions)
        return settings->repetitions;
    if (recipe_simulator(&settings->recipe))
        return LEAST_SIMULATED_ROUNDS;
    return side_count > 1 ? MIN_ROUNDS : settings->duration > 0 ? 1 : DEFAULT_REPETITIONS;
}

bool check_plan(const struct session *session, const struct experiment_settings *settings, struct error *err)
{
    int64_t rounds = first_rounds(settings, session_side_count(session));
    if (!session_check_rounds(session, rounds, err))
        return false;
    if (settings->dry_run) {
        struct plan_printer printer = plan_printer_open(settings->format);
        session_preview(session, rounds, print_planned_execution, &printer);
        table_close(printer.table);
    }
    return true;
}

bool check_sides(const struct experiment_settings *settings, const struct side *sides, size_t count, struct error *err)
{
    struct session *session = session_open(NULL, &settings->session, sides, count, err);
    bool ok = session && check_plan(session, settings, err);
    session_free(session);
    return ok;
}

static void show_progress(void *context, const struct session_progress *state)
{
    progress_draw(context, state->done, state->planned, state->elapsed, state->seconds_left);
}

void recording_begin(struct recording *recording, struct session *session, const struct experiment *experiment)
{
    bool is_shown = !experiment->settings->session.show_output && progress_can_be_drawn();
    *recording = (struct recording){
        .settings = experiment->settings, .session = session, .sink = store_measuring_sink(experiment->store)};
    cpu_set_t cpus = session_cpus(session);
    recording->turn = turn_take(&cpus);
    session_begin(session, recording->sink,
                  (struct session_observer){is_shown ? show_progress : NULL, &recording->progress});
}

bool recording_finish(struct recording *recording, bool ok, struct error *err)
{
    recording->progress.refresh = NULL;
    /* A simulator has counted by function all along. */
    bool samples = recording->settings->session.profile && !run_is_simulated(session_run(recording->session, 0));
    ok = ok && (!samples || execute_profiled_rounds(recording, err));
    progress_clear(&recording->progress);
    ok = session_finish(recording->session, ok, err);
    turn_end(recording->turn);
    progress_clear(&recording->progress);
    if (!session_was_saved(recording->session))
        rescue_measurements(recording->sink, err);
    return ok;
}

static bool count_needs_repeating(const struct session *session, const struct experiment_settings *settings)
{
    const struct run *run = session_run(session, 0);
    return !settings->repetitions && run_is_simulated(run) && !run_counts_repeat(run) &&
           session_rounds(session) < MOST_SIMULATED_ROUNDS && !launcher_interruption();
}

/* For --for: a plan only grows, so add no more than is sure to fit. */
static int64_t more_rounds(const struct session *session, const struct experiment_settings *settings)
{
    double duration = settings->duration;
    if (duration == 0)
        return count_needs_repeating(session, settings);
    double done = (double)session_rounds(session), seconds = session_seconds(session);
    if (seconds >= duration || launcher_interruption())
        return 0;
    double fitting = fmin((duration - seconds) / 2, 0.1) / (seconds / done);
    return (int64_t)fmin(fmax(1, fmin(fitting, done)), (double)session_max_rounds(session) - done);
}

bool measure_alone(const struct experiment *experiment, struct session *session, int64_t *run_id, struct error *err)
{
    const struct experiment_settings *settings = experiment->settings;
    struct recording recording;
    recording_begin(&recording, session, experiment);
    recording.progress.expected_seconds = settings->duration;
    bool ok = true;
    for (int64_t rounds = first_rounds(settings, 1); rounds;) {
        double before = session_seconds(session);
        while (rounds--)
            session_plan_round(session, NULL);
        ok = session_execute(session, err);
        rounds = ok && session_seconds(session) > before ? more_rounds(session, settings) : 0;
    }
    ok = recording_finish(&recording, ok, err);
    *run_id = session_run(session, 0)->id;
    sink_free(recording.sink);
    return ok;
}
