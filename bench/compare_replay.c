/* Hands recorded times to the engine of `compare`, for compare_replayed.py. Both ways, everything is a binary double:
 * in, a request, its times and its history; out, each benchmark's verdict. */
#include <math.h>
#include <stdio.h>

#include "verdict/family.h"
#include "verdict/past.h"

struct request {
    double benchmarks;
    double runs, samples; /* on a side, and in a run */
    double history;       /* medians for each benchmark */
};

/* `times` is [benchmark][side][run][sample], and `medians` is [benchmark][earlier run], the oldest first. */
static void replay(const double *times, size_t count, size_t runs, size_t samples, const double *medians,
                   size_t history)
{
    struct series *series = xcalloc(count * SIDE_COUNT * runs, sizeof *series);
    struct result *results = xcalloc(count, sizeof *results), **family = xcalloc(count, sizeof *family);
    struct run *earlier = xcalloc(history + 1, sizeof *earlier);
    for (size_t i = 0; i < history; i++)
        earlier[i] = (struct run){.id = (int64_t)i + 1, .time = (double)i};
    for (size_t i = 0; i < count * SIDE_COUNT * runs * samples; i++)
        *PUSH(series[i / samples].observations) = (struct observation){.value = times[i]};
    for (size_t i = 0; i < count; i++) {
        results[i] = (struct result){.metric = metric_wall_time, .threshold = DEFAULT_THRESHOLD};
        family[i] = &results[i];
        for (size_t run = 0; run < SIDE_COUNT * runs; run++)
            *PUSH(results[i].series[run / runs]) = &series[i * SIDE_COUNT * runs + run];
        for (size_t run = history; run-- > 0;)
            *PUSH(results[i].history[BASE]) =
                (struct history_point){&earlier[run], .value = medians[i * history + run]};
    }
    learn_from_past(family, count);
    judge_family(family, count, &(struct rules){.noise = NAN});
    for (size_t i = 0; i < count; i++) {
        fwrite(&(double){results[i].judgement.verdict}, sizeof(double), 1, stdout);
        result_free(&results[i]);
    }
    for (size_t i = 0; i < count * SIDE_COUNT * runs; i++)
        free(series[i].observations.items);
    free(series);
    free(results);
    free(family);
    free(earlier);
}

int main(void)
{
    for (struct request request; fread(&request, sizeof request, 1, stdin) == 1;) {
        size_t benchmarks = (size_t)request.benchmarks, runs = (size_t)request.runs, samples = (size_t)request.samples;
        size_t time_count = benchmarks * SIDE_COUNT * runs * samples, history = (size_t)request.history;
        size_t count = time_count + benchmarks * history;
        double *numbers = xcalloc(count, sizeof *numbers);
        bool whole = fread(numbers, sizeof *numbers, count, stdin) == count;
        if (whole)
            replay(numbers, benchmarks, runs, samples, numbers + time_count, history);
        free(numbers);
        if (!whole || fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
