#include "model/together.h"

#include <math.h>

/* Shorter executions get too few turns on the CPU to share its noise. */
#define LEAST_SECONDS 0.05
#define LEAST_CPUS_USED 0.95
#define MOST_CPUS_USED 1.05

const struct metric metric_cpu_time = {"cpu-time", "s", DIRECTION_LOWER, NOISE_SPEED, 0};

bool run_was_together(const struct run *run)
{
    return pairs_find(&run->facts, TOGETHER_FACT);
}

const char *together_obstacle(const struct recipe *recipe)
{
    if (recipe->read_output || recipe->results_file || recipe->extractions.count)
        return "--read-output, --results-file or --extract: a program's own clock would count the other sides' turns";
    if (recipe->system_wide || recipe->energy)
        return "--all-cpus or --energy: the system's counts cannot be divided among the sides";
    if (recipe->events.count || (recipe->collector && !same_text(recipe->collector, "auto")))
        return "--events or --collector: it takes only cpu-time";
    if (recipe->metric && !same_text(recipe->metric, metric_cpu_time.name))
        return "--metric: it takes only cpu-time";
    return NULL;
}

bool differ_only_in_prepare(const struct recipe *a, const struct recipe *b)
{
    return !same_text(a->prepare, b->prepare) && same_text(a->command, b->command) && same_text(a->input, b->input);
}

/* By the execution that had most of the CPUs, since the others may only have waited for their turn. */
bool suits_together(const struct benchmark *benchmark)
{
    const struct series *wall = benchmark_find_series(benchmark, metric_wall_time.name),
                        *user = benchmark_find_series(benchmark, metric_user_time.name),
                        *system = benchmark_find_series(benchmark, metric_system_time.name);
    if (!benchmark->recipe || together_obstacle(benchmark->recipe) || !wall || !user || !system)
        return false;
    double cpus_used = 0, shortest = INFINITY;
    for (size_t i = 0; i < wall->observations.count && i < user->observations.count && i < system->observations.count;
         i++) {
        double cpu = user->observations.items[i].value + system->observations.items[i].value;
        cpus_used = fmax(cpus_used, cpu / wall->observations.items[i].value);
        shortest = fmin(shortest, cpu);
    }
    return shortest >= LEAST_SECONDS && cpus_used >= LEAST_CPUS_USED && cpus_used <= MOST_CPUS_USED;
}
