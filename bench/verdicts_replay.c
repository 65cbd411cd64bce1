/* Hands recorded times to the verdict engine, for verdicts_replayed.py. Both ways, everything is a binary double:
 * in, a request, its times and its history; out, the rounds taken and each benchmark's verdict and interval. */
#include <math.h>
#include <stdio.h>

#include "verdict/stopping.h"

struct request {
    double paired, benchmarks, runs;
    double samples; /* in a run, or the rounds available */
    double history; /* medians for each benchmark */
    double max_time;
};

struct suite {
    size_t count;
    struct series *series;
    struct result *results, **family;
};

static struct suite suite_new(size_t count, size_t runs)
{
    struct suite suite = {count, xcalloc(count * SIDE_COUNT * runs, sizeof *suite.series),
                          xcalloc(count, sizeof *suite.results), xcalloc(count, sizeof *suite.family)};
    for (size_t i = 0; i < count; i++) {
        suite.family[i] = &suite.results[i];
        suite.results[i].metric = metric_wall_time;
        suite.results[i].threshold = DEFAULT_THRESHOLD;
        for (size_t run = 0; run < SIDE_COUNT * runs; run++)
            *PUSH(suite.results[i].series[run / runs]) = &suite.series[i * SIDE_COUNT * runs + run];
    }
    return suite;
}

static void suite_answer(struct suite *suite, size_t runs, double rounds)
{
    fwrite(&rounds, sizeof rounds, 1, stdout);
    for (size_t i = 0; i < suite->count; i++) {
        const struct judgement *judgement = &suite->results[i].judgement;
        fwrite((double[]){judgement->verdict, judgement->ratio.low, judgement->ratio.high}, sizeof(double), 3, stdout);
        result_free(&suite->results[i]);
    }
    for (size_t i = 0; i < suite->count * SIDE_COUNT * runs; i++)
        free(suite->series[i].observations.items);
    free(suite->series);
    free(suite->results);
    free(suite->family);
}

/* `times` is [round][benchmark][side]. A time limit of NaN is the default; with 0 all rounds are taken, as with -r. */
static void replay_ab(const double *times, size_t available, size_t benchmarks, double max_time)
{
    struct rules rules = {NAN, PAIRING_BY_ROUND, .open_ended = max_time != 0};
    struct suite suite = suite_new(benchmarks, 1);
    enum need need = NEED_MORE_OVERTIME;
    size_t rounds = 0, look = rules.open_ended ? MIN_SLOW_ROUNDS : available;
    for (double elapsed = 0; rounds < available && elapsed < time_for_need(need, max_time);) {
        rounds++;
        for (size_t i = 0; i < benchmarks * SIDE_COUNT; i++) {
            elapsed += *times;
            *PUSH(suite.series[i].observations) = (struct observation){.value = *times++, .round = (int64_t)rounds};
        }
        if (rounds < look)
            continue;
        look = next_look(rounds);
        judge_family(suite.family, benchmarks, &rules);
        need = need_for_rounds(suite.family, benchmarks, &rules, rounds);
    }
    judge_family(suite.family, benchmarks, &rules);
    suite_answer(&suite, 1, (double)rounds);
}

/* `times` is [benchmark][side][run][sample], and `history` is [benchmark][median]. */
static void replay_compare(const double *times, size_t benchmarks, size_t runs, size_t samples, const double *history,
                           size_t history_count)
{
    struct rules rules = {.noise = NAN};
    struct suite suite = suite_new(benchmarks, runs);
    for (size_t i = 0; i < benchmarks * SIDE_COUNT * runs * samples; i++)
        *PUSH(suite.series[i / samples].observations) = (struct observation){.value = times[i]};
    struct run *earlier = xcalloc(history_count + 1, sizeof *earlier);
    for (size_t i = 0; i < history_count; i++)
        earlier[i].time = (double)i;
    for (size_t i = 0; i < benchmarks * history_count; i++)
        *PUSH(suite.results[i / history_count].history[BASE]) =
            (struct history_point){&earlier[i % history_count], .value = history[i]};
    judge_family(suite.family, benchmarks, &rules);
    suite_answer(&suite, runs, 0);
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
        if (whole && request.paired != 0)
            replay_ab(numbers, samples, benchmarks, request.max_time);
        else if (whole)
            replay_compare(numbers, benchmarks, runs, samples, numbers + time_count, history);
        free(numbers);
        if (!whole || fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
