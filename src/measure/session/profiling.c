/* A session's profiled executions, and what is made of them at its end. */
#include <math.h>
#include <sys/param.h>

#include "measure/profile/sampler.h"
#include "measure/session/state.h"

#define MOST_WAITING_VALUES 200
#define NOTABLE_UNNAMED_SHARE 0.05

bool open_profiling(struct session *session, struct error *err)
{
    session->collector.by_function = session->settings->profile && recipe_simulator(session->sides->recipes);
    if (!session->settings->profile || session->collector.by_function)
        return true;
    /* A session that only checks a plan comes before the launcher, which must not inherit libdw. */
    return session->launcher ? (session->sampler = sampler_open(err)) != NULL : may_sample(err);
}

bool launch_sampled(struct session *session, const struct step *step, const struct job *job,
                    const struct job_report **report, struct error *err)
{
    struct benchmark *benchmark = step->subject->benchmark;
    redraw_pages(session, step->subject);
    if (!benchmark->profile)
        benchmark->profile = sampler_profile();
    if (!sampler_start(session->sampler, session->launcher->pid, benchmark->profile, err))
        return false;
    add_placed_job(session, step, *job);
    bool ok = launch_batch(session, err);
    *report = ok ? batch_next(&session->batch) : NULL;
    bool counts = *report && job_succeeded(job, &(*report)->result);
    sampler_stop(session->sampler, counts ? (double)(*report)->end->cpu / 1e9 : 0, counts);
    return ok;
}

static double observed(const struct series *series, size_t index)
{
    return series && index < series->observations.count ? series->observations.items[index].value : 0;
}

/* Takes the waiting from the timed executions, and gives their mean CPU time. */
static double add_timed_executions(const struct benchmark *benchmark)
{
    const struct series *wall = benchmark_find_series(benchmark, metric_wall_time.name),
                        *user = benchmark_find_series(benchmark, metric_user_time.name),
                        *system = benchmark_find_series(benchmark, metric_system_time.name);
    size_t count = wall ? wall->observations.count : 0, groups = MIN(count, MOST_WAITING_VALUES);
    double busy = 0;
    for (size_t group = 0, i = 0; group < groups; group++) {
        double waiting = 0, size = 0;
        for (; i < (group + 1) * count / groups; i++, size++) {
            double cpu = observed(user, i) + observed(system, i);
            busy += cpu;
            waiting += fmax(observed(wall, i) - cpu, 0);
        }
        profile_add_waiting(benchmark->profile, waiting / size);
    }
    return count ? busy / (double)count : NAN;
}

static void explain_unnamed(struct benchmark *benchmark)
{
    const struct profile *profile = benchmark->profile;
    double whole = profile_whole(profile);
    struct buffer objects = {0};
    bool has_files = false, has_generated = false;
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct profile_function *function = &profile->functions.items[i];
        if (!same_text(function->name, FUNCTION_UNNAMED) || function->self <= NOTABLE_UNNAMED_SHARE * whole)
            continue;
        buffer_printf(&objects, "%s%s (%.0f%%)", objects.length ? ", " : "", function->object,
                      100 * function->self / whole);
        *(same_text(function->object, GENERATED_CODE) ? &has_generated : &has_files) = true;
    }
    if (objects.length)
        run_add_caveat(benchmark->run, CAVEAT_NO_SYMBOLS, benchmark, NULL, "there are no function names for %s%s%s",
                       objects.data,
                       has_files ? "; build without -s or strip, or install the package's debug symbols (-dbgsym)" : "",
                       has_generated ? "; have the runtime name its code, as with node --perf-basic-prof" : "");
    buffer_free(&objects);
}

static void settle(struct benchmark *benchmark)
{
    struct profile *profile = benchmark->profile;
    profile_settle(profile, add_timed_executions(benchmark));
    explain_unnamed(benchmark);
    if (profile->lost_samples)
        run_add_caveat(benchmark->run, CAVEAT_LOST_SAMPLES, benchmark, NULL,
                       "%lld of %lld samples were lost because benchdb could not keep up, and their time is in the "
                       "row " FUNCTION_LOST "; leave it a CPU, as with --cpu",
                       (long long)profile->lost_samples, (long long)profile->samples + profile->lost_samples);
    if (benchmark->has_cases)
        run_add_caveat(benchmark->run, CAVEAT_PROFILE_OF_HARNESS, benchmark, NULL,
                       "a harness decides how much work to do, so its functions are compared only with each other; "
                       "give it one case and a fixed number of iterations");
}

void settle_profiles(struct session *session)
{
    for (size_t i = 0; session->settings->profile && i < session->subjects.count; i++) {
        struct benchmark *benchmark = session->subjects.items[i].benchmark;
        if (benchmark->profile && benchmark->profile->executions) {
            settle(benchmark);
        } else {
            profile_free(benchmark->profile);
            benchmark->profile = NULL;
        }
    }
}
