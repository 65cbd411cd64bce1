#include "measure/session/together.h"

#include <math.h>

#include "base/number.h"
#include "measure/session/recorder.h"
#include "model/together.h"

#define MOST_WAITING 0.03  /* of its CPU time */
#define MOST_PARALLEL 0.15 /* of its wall time */
/* One execution alone is a noisy yardstick, and sharing a cache costs an ordinary program up to a fifth. */
#define MOST_SLOWDOWN 1.5
#define LEAST_SEEN_SECONDS 0.005 /* less may be one unlucky look */
#define ROUNDS_TO_GIVE_UP 3

bool check_together(const struct session_settings *settings, const struct side *sides, size_t count, struct error *err)
{
    if (settings->profile)
        return error_input(err, "--together does not go with --profile: profile the sides in turns");
    if (settings->show_output)
        return error_input(err, "--together does not go with --show-output: the sides' lines would be mixed");
    for (size_t r = 0; r < sides->recipe_count; r++) {
        for (size_t i = 0; i < count; i++) {
            const struct recipe *recipe = &sides[i].recipes[r];
            const char *obstacle = together_obstacle(recipe);
            if (obstacle) {
                error_set(err, EXIT_BAD_INPUT, "--together does not go with %s", obstacle);
                return recipe->name ? error_prefix(err, "%s", recipe->name) : false;
            }
            for (size_t k = 0; k < i; k++) {
                if (differ_only_in_prepare(&sides[k].recipes[r], recipe) && same_text(sides[k].folder, sides[i].folder))
                    return error_input(err,
                                       "%c and %c differ only in --prepare, but with --together every prepare command "
                                       "runs before any side; give each its own files",
                                       (char)('A' + k), (char)('A' + i));
            }
        }
    }
    return true;
}

void pin_to_one_cpu(struct job *job, int preferred)
{
    if (!job->pinned)
        sched_getaffinity(0, sizeof job->cpus, &job->cpus);
    int cpu = preferred < 0 ? 0 : preferred;
    for (int tried = 0; tried < CPU_SETSIZE && !CPU_ISSET(cpu, &job->cpus); tried++)
        cpu = (cpu + 1) % CPU_SETSIZE;
    CPU_ZERO(&job->cpus);
    CPU_SET(cpu, &job->cpus);
    job->pinned = true;
}

/* Parallel work is looked for alone, since a program may size its pool by the CPUs that it is given. Waiting is looked
 * for in the rounds, since a first execution waits for its files. */
void conduct_note(struct conduct *conduct, const struct job_report *report, bool was_alone)
{
    double cpu = (double)report->end->cpu / 1e9;
    if (was_alone) {
        conduct->alone_cpu = cpu;
        conduct->alone_wall = (double)report->end->wall / 1e9;
        conduct->alone_parallel = report->result.parallel_seconds;
        return;
    }
    conduct->least_cpu = conduct->rounds++ ? fmin(conduct->least_cpu, cpu) : cpu;
    conduct->cpu += cpu;
    conduct->waiting += report->result.waiting_seconds;
}

static bool waits(const struct conduct *conduct)
{
    return conduct->waiting > fmax(MOST_WAITING * conduct->cpu, LEAST_SEEN_SECONDS);
}

static bool runs_in_parallel(const struct conduct *conduct)
{
    return conduct->alone_parallel > fmax(MOST_PARALLEL * conduct->alone_wall, LEAST_SEEN_SECONDS);
}

bool conduct_is_hopeless(const struct conduct *conduct)
{
    return runs_in_parallel(conduct) || (conduct->rounds >= ROUNDS_TO_GIVE_UP && waits(conduct));
}

void conduct_judge(const struct conduct *conduct, const struct benchmark *benchmark)
{
    char *reason = NULL;
    if (runs_in_parallel(conduct))
        reason = xasprintf("runs in parallel for %.0f%% of its time, which one CPU hides",
                           100 * fmin(conduct->alone_parallel / conduct->alone_wall, 1));
    else if (waits(conduct))
        reason = xasprintf("waits for %s in an execution, which cpu-time leaves out",
                           scaled_number(conduct->waiting / conduct->rounds, "s").text);
    else if (conduct->least_cpu > MOST_SLOWDOWN * conduct->alone_cpu + LEAST_SEEN_SECONDS)
        reason = xasprintf("took at least %.1fx the CPU time that it took alone, so the sides slow each other",
                           conduct->least_cpu / conduct->alone_cpu);
    if (reason)
        run_add_caveat(benchmark->run, CAVEAT_UNFIT_TOGETHER, benchmark, NULL, "%c %s; leave out --together",
                       'A' + benchmark->run->pairing_side - 1, reason);
    free(reason);
}

bool record_cpu_time(struct benchmark *benchmark, uint32_t execution, const struct totals *totals, struct error *err)
{
    return record_value(benchmark, &metric_cpu_time, execution, (double)totals->cpu / 1e9, err);
}
