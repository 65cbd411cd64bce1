#include "formats/perf/hybrid.h"

#include <math.h>

#include "formats/text.h"

bool hybrid_is_core_event(const char *event)
{
    static const char *const core_pmus[] = {"cpu_core/", "cpu_atom/", "cpu_lowpower/", "armv7_",
                                            "armv8_",    "armv9_",    "apple_"};
    bool is_core = false;
    for (size_t i = 0; i < COUNT_OF(core_pmus); i++)
        is_core |= after_prefix(event, core_pmus[i]) != NULL;
    return is_core;
}

bool hybrid_split_name(const char *event, struct buffer *pmu, struct buffer *plain_name)
{
    const char *name = strchr(event, '/'), *end = name ? strchr(++name, '/') : NULL;
    /* A raw code may mean something else on each kind of core. */
    if (!hybrid_is_core_event(event) || !end || end == name || strchr(name, '='))
        return false;
    buffer_add(pmu, event, name - 1 - event);
    buffer_add(plain_name, name, end - name);
    if (end[1] && end[1] != ':' && !memchr(name, ':', end - name))
        buffer_add_char(plain_name, ':');
    buffer_add_text(plain_name, end + 1);
    return true;
}

void hybrid_sum_add(struct hybrid_sum *sum, enum sample_status status, double value, double run_ns, double running_pct)
{
    sum->parts++;
    sum->any_supported |= status != SAMPLE_NOT_SUPPORTED;
    if (status != SAMPLE_OK)
        return;
    if (!sum->counted_parts++) {
        sum->least_pct = 100;
        sum->most_enabled = INFINITY;
    }
    double pct = isnan(running_pct) ? 100 : running_pct;
    double slack = pct == floor(pct) ? 1 : 0.01; /* since Linux 6.2 perf cuts the share to a whole number */
    double weight = run_ns > 0 ? run_ns : pct;
    sum->total += value;
    sum->weighted_total += value * weight;
    sum->weight += weight;
    sum->total_pct += pct;
    sum->least_pct = fmin(sum->least_pct, pct);
    sum->pct_slack += slack;
    if (run_ns > 0) {
        sum->least_enabled = fmax(sum->least_enabled, run_ns / (pct + slack));
        sum->most_enabled = fmin(sum->most_enabled, pct > 0.01 ? run_ns / (pct - 0.01) : INFINITY);
    }
}

bool hybrid_sum_is_system_wide(const struct hybrid_sum *sum)
{
    return sum->counted_parts > 1 && (sum->total_pct > 101 || sum->least_enabled > 1.02 * sum->most_enabled);
}

struct sample hybrid_sum_result(const struct hybrid_sum *sum, bool system_wide)
{
    if (!sum->counted_parts)
        return (struct sample){.status = sum->any_supported ? SAMPLE_NOT_COUNTED : SAMPLE_NOT_SUPPORTED};
    if (system_wide)
        return (struct sample){.value = sum->total, .running_pct = sum->least_pct};
    /* perf scales each of a task's rows to the whole run, so their sum would count it about twice. */
    double value = sum->weight > 0 ? sum->weighted_total / sum->weight : sum->total / sum->counted_parts;
    return (struct sample){.value = value,
                           .running_pct = sum->total_pct + sum->pct_slack >= 100 ? 100 : sum->total_pct};
}
