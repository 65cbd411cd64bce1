/* The caveats that a single sample gives away. Those that need a whole run are in the store's SQL. */
#include <string.h>

#include "model/sink/records.h"

enum { RAISED_NOT_COUNTED = 1, RAISED_NOT_SUPPORTED = 2, RAISED_MULTIPLEXED = 4, CHECKED_MODIFIERS = 8 };

static bool first_time(struct series *series, unsigned flag)
{
    bool first = !(series->in_sink.caveats_raised & flag);
    series->in_sink.caveats_raised |= (uint8_t)flag;
    return first;
}

static bool is_kernel_event_in_user_mode(const char *name)
{
    static const char *const kernel_events[] = {"context-switches", "cs", "cpu-migrations", "migrations"};
    for (size_t i = 0; strpbrk(name, ":/") && i < COUNT_OF(kernel_events); i++) {
        if (metric_is_variant(name, kernel_events[i])) {
            const char *modifiers = name + strlen(kernel_events[i]);
            return strchr(modifiers, 'u') && !strchr(modifiers, 'k');
        }
    }
    return false;
}

/* NULL if there is nothing to doubt. Our options are no help to what another tool measured. */
static const char *advice_on_missed_time(const struct benchmark *benchmark, enum sample_cores cores)
{
    bool is_ours = benchmark->recipe || benchmark->parent;
    if (cores == CORES_ALL)
        return is_ours ? "count fewer events at once with --group-size" : "count fewer events at once";
    if (cores == CORES_ONE_KIND)
        return is_ours ? "keep the workload on that kind of core with --cpu" : "keep the workload on that kind of core";
    return NULL;
}

void series_note_running_time(struct series *series, double running_pct, enum sample_cores cores)
{
    /* A brief visit to a hybrid CPU's other cores, which have fewer counters, misses less than this. */
    const double negligible_pct = 0.5;
    const char *name = series->metric.name;
    const char *advice = running_pct < 100 - negligible_pct ? advice_on_missed_time(series->benchmark, cores) : NULL;
    if (advice && first_time(series, RAISED_MULTIPLEXED))
        run_add_caveat(series->benchmark->run, CAVEAT_MULTIPLEXED, series->benchmark, name,
                       "%s was scaled up from %.4g%% of the running time; %s", name, running_pct, advice);
}

void raise_sample_caveats(struct series *series, const struct sample *sample)
{
    const struct benchmark *benchmark = series->benchmark;
    struct run *run = benchmark->run;
    const char *name = series->metric.name, *advice = advice_on_missed_time(benchmark, sample->cores);
    if (sample->status == SAMPLE_NOT_SUPPORTED && first_time(series, RAISED_NOT_SUPPORTED))
        run_add_caveat(run, CAVEAT_NOT_SUPPORTED, NULL, name,
                       "%s cannot be counted on the measuring machine; `benchdb doctor` there says what can", name);
    if (sample->status == SAMPLE_NOT_COUNTED && advice && first_time(series, RAISED_NOT_COUNTED))
        run_add_caveat(run, CAVEAT_NOT_COUNTED, benchmark, name,
                       "%s was not counted where it has no value: it never got a counter, or the workload was not "
                       "running; %s",
                       name, advice);
    if (sample->status != SAMPLE_OK)
        return;
    if (sample->has_running_pct)
        series_note_running_time(series, sample->running_pct, sample->cores);
    if (first_time(series, CHECKED_MODIFIERS) && is_kernel_event_in_user_mode(name))
        run_add_caveat(run, CAVEAT_EXCLUDED_KERNEL_EVENTS, NULL, name,
                       "%s was counted in user mode only, so its 0 means nothing; `benchdb doctor` on the "
                       "measuring machine says how to allow kernel mode",
                       name);
}
