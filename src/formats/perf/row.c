#include "formats/perf/row.h"

#include <math.h>

#include "base/number.h"
#include "formats/text.h"

struct perf_row perf_row_empty(void)
{
    return (struct perf_row){
        .event = "", .unit = "", .scope = "", .cgroup = "", .noise_pct = NAN, .run_ns = NAN, .running_pct = NAN};
}

size_t perf_read_marker(const char *text, enum sample_status *status)
{
    const char *end = after_prefix(text, "<not counted>");
    if (end)
        *status = SAMPLE_NOT_COUNTED;
    else if ((end = after_prefix(text, "<not supported>")))
        *status = SAMPLE_NOT_SUPPORTED;
    return end ? (size_t)(end - text) : 0;
}

bool perf_read_decimal(const char *text, size_t length, double *value)
{
    char plain[64];
    if (!length || length >= sizeof plain || !is_digit(*text))
        return false;
    for (size_t i = 0; i < length; i++) {
        if (!is_digit(text[i]) && text[i] != '.' && text[i] != ',')
            return false;
        plain[i] = (char)(text[i] == ',' ? '.' : text[i]);
    }
    plain[length] = '\0';
    return parse_number(plain, value);
}

bool perf_names_late_metric(const char *text)
{
    return strstr(text, "CPUs_utilized") || strstr(text, "_per_second") || strstr(text, "cycles_frequency");
}

struct perf_rate perf_read_rate(const char *number, const char *unit)
{
    static const struct {
        const char *unit;
        double scale;
    } rates[] = {{"/sec", 1}, {"K/sec", 1e3}, {"M/sec", 1e6}, {"G/sec", 1e9}, {"GHz", 1e9}};
    struct perf_rate rate = {.is_of_late_version = perf_names_late_metric(unit)};
    size_t length = strspn(number, "0123456789.,");
    double value;
    for (size_t i = 0; i < COUNT_OF(rates) && perf_read_decimal(number, length, &value); i++) {
        if (after_prefix(unit, rates[i].unit) && value < 1e9) { /* it has three decimals, unless a comma cut them off */
            rate.per_second = (float)(value * rates[i].scale);
            rate.rounding =
                (float)((count_digits(number) < length ? 0.0005 : 1) * rates[i].scale + 1e-7 * rate.per_second);
        }
    }
    return rate;
}

size_t perf_timestamp_length(const char *text)
{
    size_t seconds = count_digits(text);
    return seconds && text[seconds] == '.' && count_digits(text + seconds + 1) == 9 ? seconds + 10 : 0;
}

static bool is_cpu_set(const char *text, const char *end)
{
    if ((*text != 'S' && *text != 'N') || !is_digit(text[1]))
        return false;
    for (text += 1 + count_digits(text + 1); text < end && *text == '-';) {
        size_t letters = strspn(text + 1, "CDILS");
        text += 1 + letters;
        text += *text == '-';
        if (!letters || !is_digit(*text))
            return false;
        text += count_digits(text);
    }
    return text == end;
}

enum perf_scope perf_scope_kind(const char *text, size_t length)
{
    if (length > 3 && after_prefix(text, "CPU") && count_digits(text + 3) == length - 3)
        return PERF_SCOPE_CPU;
    if (length > 1 && is_cpu_set(text, text + length))
        return PERF_SCOPE_CPU_SET;
    const char *dash = memrchr(text, '-', length);
    bool has_id = dash && dash > text && is_digit(dash[1]) && dash + 1 + count_digits(dash + 1) == text + length;
    return has_id ? PERF_SCOPE_THREAD : PERF_SCOPE_NONE;
}

bool perf_is_surely_event(const char *word)
{
    static const char *const names[] = {
        "cycles",           "instructions",     "branches",        "faults",           "cs",
        "migrations",       "duration_time",    "user_time",       "system_time",      "slots",
        "page-faults",      "minor-faults",     "major-faults",    "context-switches", "ref-cycles",
        "bus-cycles",       "cpu-cycles",       "cpu-clock",       "cpu-migrations",   "cache-misses",
        "cache-references", "alignment-faults", "emulation-faults"};
    static const char *const families[] = {"task-clock", "branch-", "stalled-cycles-", "L1-dcache-", "L1-icache-",
                                           "LLC-",       "dTLB-",   "iTLB-",           "node-load",  "node-store",
                                           "topdown-",   "sched:",  "syscalls:",       "kmem:",      "block:"};
    if (strpbrk(word, BLANKS))
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (metric_is_variant(word, names[i]))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (after_prefix(word, families[i]))
            return true;
    }
    size_t hex_digits = *word == 'r' ? strspn(word + 1, "0123456789abcdefABCDEF") : 0;
    if (hex_digits >= 3 && strpbrk(word, "0123456789") && (!word[1 + hex_digits] || word[1 + hex_digits] == ':'))
        return true;
    const char *first = strchr(word, '/'), *second = first ? strchr(first + 1, '/') : NULL;
    return second && *word >= 'a' && *word <= 'z' && second > first + 1 && !second[1 + strspn(second + 1, "ukhHGpPDW")];
}

bool perf_is_unit(const char *word)
{
    static const char *const units[] = {"msec", "ns", "Joules", "MiB", "Bytes", "bytes", "MB", "us", "Watts", "mWatts"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(word, units[i]) == 0)
            return true;
    }
    return false;
}
