/* What a workload says on its channel: phases, which become benchmarks, and numbers of its own. */
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "formats/perf_capture.h"
#include "formats/unit.h"
#include "measure/launch/message.h"
#include "measure/session/recorder.h"
#include "measure/session/together.h"
#include "model/together.h"

#define MAX_NAMES 10000 /* phases, and metrics, in one execution */

struct phase {
    struct benchmark *benchmark;
    struct totals *total; /* a phase that is entered again adds up */
};

struct listener {
    struct recorder *recorder;
    const struct measured *measured;
    struct name_set phase_names, metric_names;
    ARRAY(struct phase) phases;
    size_t current;             /* NAME_ABSENT before the first phase */
    const struct totals *since; /* the start of the current one */
};

static void ignore(struct listener *listener, const char *line, const char *problem)
{
    char *start = xstrndup(line, 80);
    struct buffer shown = {0};
    escape_terminal(&shown, start);
    run_add_caveat(listener->recorder->run, CAVEAT_BAD_MESSAGE, NULL, NULL,
                   "ignored the line '%s' on $BENCHDB_FD, and any other bad ones: %s", buffer_text(&shown), problem);
    buffer_free(&shown);
    free(start);
}

static void end_phase(struct listener *listener, const struct totals *end)
{
    if (listener->current == NAME_ABSENT)
        return;
    const struct totals *start = listener->since;
    struct totals *total = listener->phases.items[listener->current].total;
    struct times times = times_between(start, end);
    total->wall += times.wall;
    total->cpu += times.user + times.system;
    total->system += times.system;
    for (size_t i = 0; i < listener->measured->set->counters.count; i++) {
        struct reading gained = reading_since(&start->readings[i], &end->readings[i]);
        total->readings[i].value += gained.value;
        total->readings[i].enabled += gained.enabled;
        total->readings[i].running += gained.running;
    }
}

static const char *start_phase(struct listener *listener, const char *name, const struct totals *start)
{
    const struct measured *measured = listener->measured;
    if (listener->phases.count == MAX_NAMES && name_set_find(&listener->phase_names, name) == NAME_ABSENT)
        return "there are over 10000 phases";
    listener->since = start;
    listener->current = name_set_add(&listener->phase_names, name);
    if (listener->current == listener->phases.count) {
        *PUSH(listener->phases) =
            (struct phase){benchmark_part(measured->benchmark, BENCHMARK_PHASE, name),
                           xcalloc(1, sizeof(struct totals) + measured->set->counters.count * sizeof(struct reading))};
    }
    return NULL;
}

static bool is_measured(const struct counter_set *set, const char *name)
{
    const struct metric *built_in[] = {&metric_wall_time,   &metric_user_time, &metric_system_time, &metric_max_rss,
                                       &metric_peak_memory, &metric_disk_read, &metric_disk_written};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        found |= strcmp(name, built_in[i]->name) == 0;
    for (size_t i = 0; i < set->rows.count; i++)
        found |= strcmp(name, set->rows.items[i].name) == 0;
    return found;
}

static const char *add_metric(struct listener *listener, const struct message *message)
{
    const struct measured *measured = listener->measured;
    struct unit unit = unit_parse(message->unit);
    double value = unit_to_base(&unit, message->value);
    if (run_was_together(listener->recorder->run))
        return "--together takes only cpu-time, since a program's own clock counts the other sides' turns";
    if (is_measured(measured->set, message->name))
        return "benchdb measures a metric of that name itself";
    if (name_set_add(&listener->metric_names, message->name) >= MAX_NAMES)
        return "there are over 10000 metrics";
    if (!isfinite(value))
        return "the value is out of range";
    struct benchmark *benchmark =
        listener->current == NAME_ABSENT ? measured->benchmark : listener->phases.items[listener->current].benchmark;
    struct error err;
    struct metric metric = {message->name, unit.base, .direction = unit.direction};
    return record_value(benchmark, &metric, measured->number, value, &err) ? NULL
                                                                           : "the metric had another unit before";
}

static void take_line(struct listener *listener, const struct sent_line *line)
{
    struct message message;
    if (line->totals) {
        end_phase(listener, line->totals);
        listener->current = NAME_ABSENT;
    }
    const char *problem = message_parse(line->text, &message);
    if (!problem && message.kind == MESSAGE_PHASE)
        problem = start_phase(listener, message.name, line->totals);
    else if (!problem)
        problem = add_metric(listener, &message);
    if (problem)
        ignore(listener, line->text, problem);
}

static bool record_phase(struct listener *listener, const struct phase *phase, struct error *err)
{
    struct recorder *recorder = listener->recorder;
    const struct measured *measured = listener->measured;
    size_t count;
    if (measured->set->perf_argv.count)
        run_add_caveat(recorder->run, CAVEAT_PHASES_WITHOUT_COUNTERS, NULL, NULL,
                       "perf counts whole executions, so phases have only times; use --collector native");
    /* /proc rounds the time of ended children to ticks. A counter that follows the workload is enabled for exactly its
     * CPU time. */
    if (measured->set->counters.count && measured->set->counters.items[0].cpu < 0 && phase->total->readings[0].enabled)
        phase->total->cpu = (int64_t)phase->total->readings[0].enabled;
    if (run_was_together(recorder->run))
        return record_cpu_time(phase->benchmark, measured->number, phase->total, err);
    recorder->rows.length = 0;
    counter_set_print(measured->set, phase->total, &recorder->rows);
    return record_times(phase->benchmark, measured->number, times_between(NULL, phase->total), err) &&
           perf_capture_read(recorder->capture, buffer_text(&recorder->rows), recorder->rows.length, phase->benchmark,
                             measured->number, false, &count, err);
}

bool record_messages(struct recorder *recorder, const struct measured *measured, struct error *err)
{
    const struct job_report *report = measured->report;
    struct listener listener = {recorder, measured, .current = NAME_ABSENT};
    if (recorder->simulator && report->lines.count) {
        run_add_caveat(recorder->run, CAVEAT_PHASES_WITHOUT_COUNTERS, NULL, NULL,
                       "%s counts whole executions and slows them, so the phases and numbers on $BENCHDB_FD were "
                       "left out; use --collector native for those",
                       recorder->run->collector);
        return true;
    }
    if (report->result.channel_overflowed) { /* a part of them would give wrong totals */
        run_add_caveat(recorder->run, CAVEAT_BAD_MESSAGE, NULL, NULL,
                       "ignored all that an execution sent to $BENCHDB_FD, since it was over 64 MiB; send less");
        return true;
    }
    for (size_t i = 0; i < report->lines.count; i++)
        take_line(&listener, &report->lines.items[i]);
    end_phase(&listener, report->end);
    bool ok = true;
    for (size_t i = 0; i < listener.phases.count; i++) {
        ok = ok && record_phase(&listener, &listener.phases.items[i], err);
        free(listener.phases.items[i].total);
    }
    free(listener.phases.items);
    name_set_free(&listener.phase_names);
    name_set_free(&listener.metric_names);
    return ok;
}
