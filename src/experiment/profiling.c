#include "experiment/profiling.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "verdict/functions.h"
#include "verdict/stopping.h"

#define LEAST_ROUNDS 6    /* unless there were fewer timed ones */
#define MOST_ROUNDS 2000  /* each has a number in the file for each function */
#define SECONDS_ALONE 2.0 /* for a run, whose profile nothing is compared with yet */
#define LEAST_SECONDS 0.5 /* for a flame graph's stacks */

static bool is_clear(const struct session *session, const struct experiment_settings *settings)
{
    bool clear = true;
    for (size_t i = 0; clear && i < session_process_count(session); i++) {
        for (size_t side = 1; clear && side < session_side_count(session) && session_is_profiled(session, i); side++) {
            const struct benchmark *sides[] = {session_process(session, 0, i), session_process(session, side, i)};
            double threshold = !isnan(settings->verdict.threshold) ? settings->verdict.threshold
                               : sides[BASE]->threshold > 0        ? sides[BASE]->threshold
                                                                   : DEFAULT_THRESHOLD;
            struct function_changes *changes = compare_benchmarks_functions(sides, threshold);
            clear = changes && changes->is_settled;
            function_changes_free(changes);
        }
    }
    return clear;
}

bool execute_profiled_rounds(struct recording *recording, struct error *err)
{
    struct session *session = recording->session;
    const struct experiment_settings *settings = recording->settings;
    size_t sides = session_side_count(session), *order = xcalloc(sides, sizeof *order);
    double start = steady_seconds(), limit = settings->duration > 0 ? settings->duration
                                             : sides > 1 ? time_for_need(NEED_MORE_IN_TIME, settings->max_time)
                                                         : fmax(SECONDS_ALONE, session_seconds(session));
    int64_t least = MIN(session_rounds(session), LEAST_ROUNDS), next_look = LEAST_ROUNDS;
    int64_t most = MIN(MOST_ROUNDS, MAX(session_max_rounds(session) - session_rounds(session), least));
    uint32_t seed = settings->seed == NO_SEED ? arc4random() : (uint32_t)settings->seed;
    unsigned short random[3] = {0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)};
    recording->progress.expected_seconds = session_seconds(session) + limit;
    snprintf(recording->progress.note, sizeof recording->progress.note, "profiling");

    bool ok = true, has_any = false;
    for (size_t i = 0; i < session_process_count(session); i++)
        has_any |= session_is_profiled(session, i);
    for (int64_t round = 1; ok && has_any && round <= most && !launcher_interruption(); round++) {
        for (size_t i = 0; i < sides; i++) {
            size_t place = (size_t)(erand48(random) * (double)(i + 1));
            order[i] = order[place];
            order[place] = i;
        }
        session_plan_profiled_round(session, order);
        ok = session_execute(session, err);
        double seconds = steady_seconds() - start;
        if (round >= least && seconds + seconds / (double)round / 2 > limit)
            break;
        if (ok && sides > 1 && round >= next_look && seconds > LEAST_SECONDS) {
            if (is_clear(session, settings))
                break;
            next_look = round + 1 + round / 4;
        }
    }
    free(order);
    return ok;
}
