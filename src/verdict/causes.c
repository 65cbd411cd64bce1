#include "verdict/causes.h"

#include <math.h>
#include <string.h>

#include "verdict/noise.h"

#define NOTABLE_CHANGE 0.1

struct results {
    const struct result *items;
    size_t count;
};

static const struct contrast *find(struct results results, const char *bare)
{
    for (size_t i = 0; i < results.count; i++)
        if (metric_is_variant(results.items[i].contrast.metric.name, bare))
            return &results.items[i].contrast;
    return NULL;
}

static const struct contrast *find_positive(struct results results, const char *bare)
{
    const struct contrast *found = find(results, bare);
    return found && found->outcome.median[BASE] > 0 && found->outcome.median[CANDIDATE] > 0 ? found : NULL;
}

/* The candidate's value follows from the ratio: within pairs that is far surer than its own median. */
struct levels {
    double of[SIDE_COUNT];
};

static struct levels levels_of(const struct contrast *contrast)
{
    const double *median = contrast->outcome.median;
    return (struct levels){
        {median[BASE], contrast->outcome.pairs ? median[BASE] * contrast->outcome.ratio.estimate : median[CANDIDATE]}};
}

static struct cause quotient(enum cause_kind kind, const char *name, const char *unit, const double *top,
                             const double *bottom)
{
    return (struct cause){kind, name, unit, {top[BASE] / bottom[BASE], top[CANDIDATE] / bottom[CANDIDATE]}, NAN};
}

static void add_factor(struct causes *causes, struct cause cause, bool more_is_slower)
{
    double ratio = cause.value[CANDIDATE] / cause.value[BASE];
    cause.time_ratio = more_is_slower ? ratio : 1 / ratio;
    causes->items[causes->count++] = cause;
}

static void cpu_time(const struct contrast *task_clock, const struct contrast *user, const struct contrast *system,
                     double seconds[SIDE_COUNT])
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        if (task_clock)
            seconds[side] = levels_of(task_clock).of[side];
        else /* sampled by the tick, so only their means add up */
            seconds[side] = user && system ? user->outcome.mean[side] + system->outcome.mean[side] : 0;
    }
}

/* time = instructions * cycles per instruction / clock speed / CPUs used */
static bool add_factors(struct causes *causes, struct results results, const double *wall, const double *cpu)
{
    const struct contrast *instructions = find_positive(results, "instructions");
    const struct contrast *cycles = find_positive(results, "cycles");
    cycles = cycles ? cycles : find_positive(results, "cpu-cycles");
    if (!instructions || !cycles)
        return false;
    struct levels counted[] = {levels_of(instructions), levels_of(cycles)};
    const double *work = counted[0].of, *ticks = counted[1].of, one[] = {1, 1};
    /* Cycles of user mode alone also thin out when the kernel takes more of the time. */
    const char *speed = strstr(cycles->metric.name, ":u") ? "user cycles per CPU second" : "clock speed";
    add_factor(causes, quotient(CAUSE_FACTOR, "instructions", "", work, one), true);
    add_factor(causes, quotient(CAUSE_FACTOR, "cycles per instruction", "", ticks, work), true);
    add_factor(causes, quotient(CAUSE_FACTOR, speed, "Hz", ticks, cpu), false);
    add_factor(causes, quotient(CAUSE_FACTOR, "parallelism", "", cpu, wall), false);
    return true;
}

/* Ticks are too coarse to divide a small change: unless they are clear, both sides get the same share of system time.
 */
static bool shares_are_known(const struct contrast *user, const struct contrast *system, const double *cpu)
{
    double blur = noise_expected(&system->metric, false).absolute / sqrt((double)system->outcome.n[BASE]);
    return verdict_is_change(user->outcome.verdict) || verdict_is_change(system->outcome.verdict) ||
           (is_past_threshold(cpu[CANDIDATE] / cpu[BASE], NOTABLE_CHANGE) &&
            fabs(cpu[CANDIDATE] - cpu[BASE]) > 5 * blur);
}

static void add_part(struct causes *causes, const char *name, const double *seconds)
{
    causes->items[causes->count++] = (struct cause){CAUSE_PART, name, "s", {seconds[BASE], seconds[CANDIDATE]}, NAN};
}

static void add_time_on_cpu(struct causes *causes, const struct contrast *user, const struct contrast *system,
                            const double *cpu)
{
    if (!user || !system) {
        add_part(causes, "CPU time", cpu);
        return;
    }
    bool known = shares_are_known(user, system, cpu);
    double in_user[SIDE_COUNT], in_system[SIDE_COUNT];
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        double sampled = user->outcome.mean[side] + (known ? 0 : user->outcome.mean[!side]);
        double both = sampled + system->outcome.mean[side] + (known ? 0 : system->outcome.mean[!side]);
        in_user[side] = both > 0 ? cpu[side] * sampled / both : cpu[side];
        in_system[side] = cpu[side] - in_user[side];
    }
    add_part(causes, "user", in_user);
    add_part(causes, "system", in_system);
}

static void add_rest_of_time(struct causes *causes, const double *wall, const double *cpu)
{
    double waiting[SIDE_COUNT] = {0}, overlap[SIDE_COUNT] = {0};
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        (cpu[side] > 1.05 * wall[side] ? overlap : waiting)[side] = wall[side] - cpu[side];
    add_part(causes, "waiting", waiting);
    if (overlap[BASE] < 0 || overlap[CANDIDATE] < 0)
        add_part(causes, "parallel overlap", overlap);
}

static void add_miss_rates(struct causes *causes, struct results results)
{
    static const struct {
        const char *name, *misses, *accesses;
    } rates[] = {
        {"branch miss rate", "branch-misses", "branches"},
        {"branch miss rate", "branch-misses", "branch-instructions"},
        {"cache miss rate", "cache-misses", "cache-references"},
        {"L1 data miss rate", "L1-dcache-load-misses", "L1-dcache-loads"},
        {"LLC miss rate", "LLC-load-misses", "LLC-loads"},
        {"data TLB miss rate", "dTLB-load-misses", "dTLB-loads"},
    };
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const struct contrast *misses = find_positive(results, rates[i].misses);
        const struct contrast *accesses = find_positive(results, rates[i].accesses);
        if (!misses || !accesses || !verdict_is_change(misses->outcome.verdict))
            continue;
        struct cause rate =
            quotient(CAUSE_MISS_RATE, rates[i].name, "", misses->outcome.median, accesses->outcome.median);
        if (is_past_threshold(rate.value[CANDIDATE] / rate.value[BASE], NOTABLE_CHANGE))
            causes->items[causes->count++] = rate;
    }
}

double cause_weight(const struct cause *cause)
{
    return fabs(cause->kind == CAUSE_FACTOR ? log(cause->time_ratio) : cause->value[CANDIDATE] - cause->value[BASE]);
}

static int heaviest_first(const void *left, const void *right)
{
    return (cause_weight(left) < cause_weight(right)) - (cause_weight(left) > cause_weight(right));
}

struct causes causes_of(const struct comparison *comparison, const struct match *match)
{
    struct causes causes = {0};
    if (!match->result_count || match->wraps_harness)
        return causes;
    struct results results = {&comparison->results.items[match->first_result], match->result_count};
    const struct contrast *wall = find_positive(results, metric_wall_time.name);
    if (!wall || !verdict_is_change(wall->outcome.verdict))
        return causes;

    const struct contrast *user = find(results, metric_user_time.name),
                          *system = find(results, metric_system_time.name);
    double cpu[SIDE_COUNT];
    cpu_time(find_positive(results, "task-clock"), user, system, cpu);
    /* Where only a tail moved, the medians have nothing to explain. */
    if (cpu[BASE] > 0 && cpu[CANDIDATE] > 0 && wall->outcome.method != METHOD_PAIRED_MEAN &&
        !add_factors(&causes, results, levels_of(wall).of, cpu)) {
        add_time_on_cpu(&causes, user, system, cpu);
        add_rest_of_time(&causes, levels_of(wall).of, cpu);
    }
    qsort(causes.items, causes.count, sizeof *causes.items, heaviest_first);
    add_miss_rates(&causes, results);
    return causes;
}
