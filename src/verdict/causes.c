/* Where a change in wall time came from. */
#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "verdict/explanation.h"

#define NOTABLE_CHANGE 0.1

struct match_results {
    const struct benchmark *base;
    const struct result *items;
    size_t count;
};

static const struct result *find(struct match_results results, const char *bare)
{
    const struct series *series = benchmark_series_meant(results.base, bare);
    for (size_t i = 0; series && i < results.count; i++)
        if (same_text(results.items[i].metric.name, series->metric.name))
            return &results.items[i];
    return NULL;
}

static const struct result *find_positive(struct match_results results, const char *bare)
{
    const struct result *found = find(results, bare);
    return found && found->judgement.value[BASE] > 0 && found->judgement.value[CANDIDATE] > 0 ? found : NULL;
}

static struct cause quotient(enum cause_kind kind, const char *name, const char *unit, const double *top,
                             const double *bottom)
{
    return (struct cause){
        kind, name, unit, {top[BASE] / bottom[BASE], top[CANDIDATE] / bottom[CANDIDATE]}, .time_ratio = NAN};
}

static void add_factor(struct match *match, struct cause cause, bool more_is_slower)
{
    double ratio = cause.value[CANDIDATE] / cause.value[BASE];
    cause.time_ratio = more_is_slower ? ratio : 1 / ratio;
    *PUSH(match->causes) = cause;
}

static void cpu_time(const struct result *task_clock, const struct result *user, const struct result *system,
                     double seconds[SIDE_COUNT])
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        if (task_clock)
            seconds[side] = task_clock->judgement.value[side];
        else /* sampled by the tick, so only their means add up */
            seconds[side] = user && system ? user->judgement.mean[side] + system->judgement.mean[side] : 0;
    }
}

/* time = instructions * cycles per instruction / clock speed / CPUs used */
static bool add_factors(struct match *match, struct match_results results, const double *wall, const double *cpu)
{
    const struct result *instructions = find_positive(results, "instructions");
    const struct result *cycles = find_positive(results, "cycles");
    if (!instructions || !cycles)
        return false;
    const double *work = instructions->judgement.value, *ticks = cycles->judgement.value, one[] = {1, 1};
    /* Cycles of user mode alone also thin out when the kernel takes more of the time. */
    const char *speed = strstr(cycles->metric.name, ":u") ? "user cycles per CPU second" : "clock speed";
    add_factor(match, quotient(CAUSE_FACTOR, "instructions", "", work, one), true);
    add_factor(match, quotient(CAUSE_FACTOR, "cycles per instruction", "", ticks, work), true);
    add_factor(match, quotient(CAUSE_FACTOR, speed, "Hz", ticks, cpu), false);
    add_factor(match, quotient(CAUSE_FACTOR, "parallelism", "", cpu, wall), false);
    return true;
}

/* Ticks are too coarse to divide a small change: unless they are clear, both sides get the same share of system time.
 */
static bool shares_are_known(const struct result *user, const struct result *system, const double *cpu)
{
    double blur = system->metric.grain / sqrt((double)system->judgement.n[BASE]);
    return verdict_is_change(user->judgement.verdict) || verdict_is_change(system->judgement.verdict) ||
           (is_past_threshold(cpu[CANDIDATE] / cpu[BASE], NOTABLE_CHANGE) &&
            fabs(cpu[CANDIDATE] - cpu[BASE]) > 5 * blur);
}

static void add_part(struct match *match, const char *name, const double *seconds)
{
    *PUSH(match->causes) =
        (struct cause){CAUSE_PART, name, "s", {seconds[BASE], seconds[CANDIDATE]}, .time_ratio = NAN};
}

static void add_time_on_cpu(struct match *match, const struct result *user, const struct result *system,
                            const double *cpu)
{
    if (!user || !system) {
        add_part(match, "CPU time", cpu);
        return;
    }
    bool known = shares_are_known(user, system, cpu);
    double in_user[SIDE_COUNT], in_system[SIDE_COUNT];
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        double sampled = user->judgement.mean[side] + (known ? 0 : user->judgement.mean[!side]);
        double both = sampled + system->judgement.mean[side] + (known ? 0 : system->judgement.mean[!side]);
        in_user[side] = both > 0 ? cpu[side] * sampled / both : cpu[side];
        in_system[side] = cpu[side] - in_user[side];
    }
    add_part(match, "user", in_user);
    add_part(match, "system", in_system);
}

static void add_rest_of_time(struct match *match, const double *wall, const double *cpu)
{
    double waiting[SIDE_COUNT] = {0}, overlap[SIDE_COUNT] = {0};
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        (cpu[side] > 1.05 * wall[side] ? overlap : waiting)[side] = wall[side] - cpu[side];
    add_part(match, "waiting", waiting);
    if (overlap[BASE] < 0 || overlap[CANDIDATE] < 0)
        add_part(match, "parallel overlap", overlap);
}

static void add_miss_rates(struct match *match, struct match_results results)
{
    for (const struct ratio_rule *rule = ratio_rules; rule->name; rule++) {
        const struct result *misses = rule->miss_rate ? find_positive(results, rule->above) : NULL;
        const struct result *accesses = misses ? find_positive(results, rule->below) : NULL;
        if (!misses || !accesses || !verdict_is_change(misses->judgement.verdict))
            continue;
        struct cause rate =
            quotient(CAUSE_MISS_RATE, rule->miss_rate, "", misses->judgement.value, accesses->judgement.value);
        if (is_past_threshold(rate.value[CANDIDATE] / rate.value[BASE], NOTABLE_CHANGE))
            *PUSH(match->causes) = rate;
    }
}

/* How much it explains, beside others of its kind. */
static double cause_weight(const struct cause *cause)
{
    return fabs(cause->kind == CAUSE_FACTOR ? log(cause->time_ratio) : cause->value[CANDIDATE] - cause->value[BASE]);
}

static int heaviest_first(const void *left, const void *right)
{
    return (cause_weight(left) < cause_weight(right)) - (cause_weight(left) > cause_weight(right));
}

static char *causes_in_a_line(const struct match *match)
{
    struct buffer line = {0};
    for (const struct cause *cause = match->causes.items; cause < match->causes.items + match->causes.count; cause++) {
        const double *value = cause->value;
        if (cause->is_slight)
            continue;
        buffer_printf(&line, "%s%s ", !line.length ? "" : cause->kind == CAUSE_MISS_RATE ? "; " : ", ", cause->name);
        if (cause->kind == CAUSE_FACTOR)
            buffer_add_text(&line, change_text(value[CANDIDATE] / value[BASE]).text);
        else if (cause->kind == CAUSE_PART)
            buffer_printf(&line, "%c%s", value[CANDIDATE] < value[BASE] ? '-' : '+',
                          scaled_number(fabs(value[CANDIDATE] - value[BASE]), cause->unit).text);
        else
            buffer_printf(&line, "%.3g%% -> %.3g%%", 100 * value[BASE], 100 * value[CANDIDATE]);
    }
    return line.data;
}

void find_causes(const struct comparison *comparison, struct match *match)
{
    if (!match->result_count || match->wraps_harness)
        return;
    struct match_results results = {match->benchmark[BASE], &comparison->results.items[match->first_result],
                                    match->result_count};
    const struct result *wall = find_positive(results, metric_wall_time.name);
    if (!wall || !verdict_is_change(wall->judgement.verdict))
        return;
    const struct result *user = find(results, metric_user_time.name), *system = find(results, metric_system_time.name);
    double cpu[SIDE_COUNT];
    cpu_time(find_positive(results, "task-clock"), user, system, cpu);
    /* Where only a tail moved, the medians have nothing to explain. */
    if (cpu[BASE] > 0 && cpu[CANDIDATE] > 0 && wall->judgement.method != METHOD_PAIRED_MEAN &&
        !add_factors(match, results, wall->judgement.value, cpu)) {
        add_time_on_cpu(match, user, system, cpu);
        add_rest_of_time(match, wall->judgement.value, cpu);
    }
    if (match->causes.count)
        qsort(match->causes.items, match->causes.count, sizeof *match->causes.items, heaviest_first);
    for (size_t i = 1; i < match->causes.count; i++)
        match->causes.items[i].is_slight =
            cause_weight(&match->causes.items[i]) < cause_weight(match->causes.items) / 20;
    add_miss_rates(match, results);
    match->why = causes_in_a_line(match);
}
