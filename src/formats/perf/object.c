#include "formats/perf/object.h"

#include <math.h>

#include "formats/text.h"

void perf_object_free(struct perf_object *object)
{
    if (object->tokener)
        json_tokener_free(object->tokener);
    json_object_put(object->parsed);
    buffer_free(&object->repaired);
    buffer_free(&object->scope);
}

/* perf prints the locale's decimal comma in bare numbers, and some versions leave out a comma between members. */
static void repair(struct buffer *out, const char *line)
{
    char *kept = buffer_reserve(out, 2 * strlen(line));
    bool in_string = false;
    char last = '\0';
    for (const char *c = line; *c; c++) {
        if (*c == '"' && !in_string && last == '"')
            *kept++ = ',';
        in_string ^= *c == '"';
        *kept++ = (char)(*c == ',' && !in_string && is_digit(last) && is_digit(c[1]) ? '.' : *c);
        last = (char)(*c == ' ' ? last : *c);
    }
    buffer_set_length(out, kept - out->data);
}

static const char *text_or_empty(struct json_object *object, const char *key)
{
    const char *text = member_text(object, key);
    return text ? text : "";
}

static const char *read_scope(struct perf_object *object)
{
    static const char *const keys[] = {"core", "cache", "cluster", "die", "socket", "node", "thread"};
    struct json_object *cpu = member(object->parsed, "cpu");
    if (cpu) {
        const char *number = json_object_get_string(cpu);
        object->scope.length = 0;
        buffer_printf(&object->scope, "%s%s", is_digit(*number) ? "CPU" : "", number);
        return object->scope.data;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (member_text(object->parsed, keys[i]))
            return member_text(object->parsed, keys[i]);
    }
    return "";
}

enum perf_line perf_object_parse(struct perf_object *object, const char *line, struct perf_row *row)
{
    const char *start = strstr(line, "{\""); /* the workload may have left its last line open */
    line = start ? start : skip_blanks(line);
    if (*line != '{' || !strstr(line, "\"counter-value\""))
        return strstr(line, "\"counter-value\" :")                                       ? PERF_LINE_DAMAGED
               : strstr(line, "\"metric-value\" :") || strstr(line, "\"metricgroup\" :") ? PERF_LINE_METRIC
                                                                                         : PERF_LINE_OTHER;
    if (!object->tokener)
        object->tokener = allocated(json_tokener_new());
    object->repaired.length = 0;
    repair(&object->repaired, line);
    json_tokener_reset(object->tokener);
    json_object_put(object->parsed);
    object->parsed = json_tokener_parse_ex(object->tokener, object->repaired.data, (int)object->repaired.length);
    if (!object->parsed || strchr(object->repaired.data + json_tokener_get_parse_end(object->tokener), '{'))
        return PERF_LINE_DAMAGED;

    *row = perf_row_empty();
    const char *value = json_object_get_string(member(object->parsed, "counter-value"));
    row->event = text_or_empty(object->parsed, "event");
    if (!value || !*row->event ||
        !(perf_read_marker(value, &row->status) || perf_read_decimal(value, strlen(value), &row->value)))
        return PERF_LINE_DAMAGED;
    row->unit = text_or_empty(object->parsed, "unit");
    row->cgroup = text_or_empty(object->parsed, "cgroup");
    row->scope = read_scope(object);
    row->interval_s = fmax(0, member_number(object->parsed, "interval"));
    row->noise_pct = member_number(object->parsed, "variance");
    row->run_ns = member_number(object->parsed, "event-runtime");
    row->running_pct = member_number(object->parsed, "pcnt-running");
    if (row->noise_pct >= 0 && member(object->parsed, "metric-value"))
        row->rate = perf_read_rate(json_object_get_string(member(object->parsed, "metric-value")),
                                   text_or_empty(object->parsed, "metric-unit"));
    bool is_finite =
        isfinite(row->interval_s) && !isinf(row->noise_pct) && !isinf(row->run_ns) && !isinf(row->running_pct);
    return is_finite ? PERF_LINE_COUNT : PERF_LINE_DAMAGED;
}
