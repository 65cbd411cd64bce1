#include "measure/collect/rows.h"

#include <inttypes.h>
#include <math.h>

#include "formats/perf_capture.h"

struct counter_row *counter_set_add_row(struct counter_set *set, const char *name, enum event_kind kind)
{
    struct counter_row *row = PUSH(set->rows);
    bool is_clock = is_tool_event(kind);
    *row = (struct counter_row){xstrdup(name), xstrdup(is_clock ? "ns" : ""), 1, kind, set->counters.count, 0};
    return row;
}

void counter_set_free(struct counter_set *set)
{
    for (size_t i = 0; i < set->rows.count; i++) {
        free(set->rows.items[i].name);
        free(set->rows.items[i].unit);
    }
    free(set->rows.items);
    free(set->counters.items);
    strings_free(&set->perf_argv);
}

static int64_t clamp(int64_t value, int64_t highest)
{
    return value < 0 ? 0 : value > highest ? highest : value;
}

struct times times_between(const struct totals *from, const struct totals *to)
{
    int64_t cpu = clamp(to->cpu - (from ? from->cpu : 0), INT64_MAX);
    int64_t system = clamp(to->system - (from ? from->system : 0), cpu);
    return (struct times){clamp(to->wall - (from ? from->resumed : 0), INT64_MAX), cpu - system, system};
}

struct reading reading_since(const struct reading *before, const struct reading *now)
{
    if (now->enabled < before->enabled || now->running < before->running || now->value < before->value)
        return (struct reading){0}; /* a pinned counter that lost its place */
    return (struct reading){now->value - before->value, now->enabled - before->enabled, now->running - before->running};
}

/* Each CPU's count is scaled by its own running time. A sum that lacks a CPU is no count. */
static struct reading add_up(const struct counter_row *row, const struct totals *totals)
{
    struct reading total = {0};
    for (size_t i = row->first_counter; i < row->first_counter + row->counters; i++) {
        uint64_t value = totals->readings[i].value, enabled = totals->readings[i].enabled,
                 running = totals->readings[i].running;
        if (!running)
            return (struct reading){0, total.enabled + enabled, 0};
        if (running < enabled)
            value = (uint64_t)round((double)value * (double)enabled / (double)running);
        total.value += value;
        total.enabled += enabled;
        total.running += running;
    }
    return total;
}

static struct reading read_row(const struct counter_row *row, const struct totals *totals)
{
    if (row->kind == EVENT_ENCODED || row->kind == EVENT_ABSENT)
        return add_up(row, totals);
    struct times times = times_between(NULL, totals);
    int64_t value = row->kind == EVENT_DURATION ? times.wall : row->kind == EVENT_USER_TIME ? times.user : times.system;
    return (struct reading){value, times.wall, times.wall};
}

void counter_set_print(const struct counter_set *set, const struct totals *totals, struct buffer *out)
{
    const char separator = PERF_CAPTURE_SEPARATOR;
    for (size_t i = 0; i < set->rows.count; i++) {
        const struct counter_row *row = &set->rows.items[i];
        struct reading total = read_row(row, totals);
        if (row->kind == EVENT_ABSENT)
            buffer_add_text(out, "<not supported>");
        else if (row->kind == EVENT_ENCODED && !total.running)
            buffer_add_text(out, "<not counted>");
        else if (row->scale == 1)
            buffer_printf(out, "%" PRIu64, total.value);
        else
            buffer_printf(out, "%.*f", row->scale == 1e-6 ? 6 : 12, (double)total.value * row->scale);
        buffer_printf(out, "%c%s%c%s%c%" PRIu64 "%c", separator, row->unit, separator, row->name, separator,
                      total.running, separator);
        if (total.running >= total.enabled)
            buffer_add_text(out, "100.00");
        else
            buffer_printf(out, "%.6f", 100 * (double)total.running / (double)total.enabled);
        buffer_add(out, (char[]){separator, separator, '\n'}, 3);
    }
}
