/* Hands recorded times to the verdict engine, for verdicts_replayed.py. Both ways, everything is a binary double:
 * in, a request and its times; out, the rounds taken and each benchmark's verdict and interval. */
#include <math.h>
#include <stdio.h>

#include "verdict/stopping.h"

struct request {
    double benchmarks;
    double rounds; /* that are available */
    double max_time;
};

struct suite {
    size_t count;
    struct series *series;
    struct result *results, **family;
};

static struct suite suite_new(size_t count)
{
    struct suite suite = {count, xcalloc(count * SIDE_COUNT, sizeof *suite.series),
                          xcalloc(count, sizeof *suite.results), xcalloc(count, sizeof *suite.family)};
    for (size_t i = 0; i < count; i++) {
        suite.family[i] = &suite.results[i];
        suite.results[i].metric = metric_wall_time;
        suite.results[i].threshold = DEFAULT_THRESHOLD;
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            *PUSH(suite.results[i].series[side]) = &suite.series[i * SIDE_COUNT + side];
    }
    return suite;
}

static void suite_answer(struct suite *suite, double rounds)
{
    fwrite(&rounds, sizeof rounds, 1, stdout);
    for (size_t i = 0; i < suite->count; i++) {
        const struct judgement *judgement = &suite->results[i].judgement;
        fwrite((double[]){judgement->verdict, judgement->ratio.low, judgement->ratio.high}, sizeof(double), 3, stdout);
        result_free(&suite->results[i]);
    }
    for (size_t i = 0; i < suite->count * SIDE_COUNT; i++)
        free(suite->series[i].observations.items);
    free(suite->series);
    free(suite->results);
    free(suite->family);
}

/* `times` is [round][benchmark][side]. A time limit of NaN is the default; with 0 all rounds are taken, as with -r. */
static void replay_ab(const double *times, size_t available, size_t benchmarks, double max_time)
{
    struct rules rules = {NAN, PAIRING_BY_ROUND, .open_ended = max_time != 0};
    struct suite suite = suite_new(benchmarks);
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
    suite_answer(&suite, (double)rounds);
}

int main(void)
{
    for (struct request request; fread(&request, sizeof request, 1, stdin) == 1;) {
        size_t benchmarks = (size_t)request.benchmarks, rounds = (size_t)request.rounds;
        size_t count = benchmarks * SIDE_COUNT * rounds;
        double *numbers = xcalloc(count, sizeof *numbers);
        bool whole = fread(numbers, sizeof *numbers, count, stdin) == count;
        if (whole)
            replay_ab(numbers, rounds, benchmarks, request.max_time);
        free(numbers);
        if (!whole || fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
