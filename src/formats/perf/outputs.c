#include "formats/perf/outputs.h"

#include <math.h>
#include <signal.h>

#include "formats/perf/repeats.h"

#define UNNAMED "perf stat"

enum { MOST_WAITING_ROWS = 1 << 16 };

void perf_outputs_free(struct perf_outputs *outputs)
{
    perf_counts_free(&outputs->counts);
    buffer_free(&outputs->raw_rows);
    free(outputs->subject);
}

/* Ctrl-C and a time limit are how people end a count on purpose. */
static bool is_crash(int signal)
{
    return signal && signal != SIGINT && signal != SIGTERM;
}

static void warn_of_signal(const struct perf_output *output, int signal)
{
    run_add_caveat(output->run, CAVEAT_WORKLOAD_FAILED, output->benchmark, NULL,
                   "signal %d (%s) ended the workload, which counts all the same; check that it did all its work",
                   signal, strsignal(signal));
}

static bool begin_execution(struct perf_outputs *outputs, struct error *err)
{
    struct perf_output *output = &outputs->output;
    if (output->execution)
        return true;
    bool has_subject = outputs->subject && *outputs->subject;
    if (!(output->benchmark = import_benchmark(outputs->import, has_subject ? outputs->subject : UNNAMED, err)))
        return false;
    output->run = import_run(outputs->import);
    output->system_wide |= outputs->command_line_said_all_cpus;
    struct execution execution = {.state = is_crash(outputs->signal) ? EXECUTION_FAILED : EXECUTION_COMPLETE,
                                  .time = outputs->start_time,
                                  .signal = outputs->signal};
    output->execution = import_execution(outputs->import, output->benchmark, execution);
    if (is_crash(execution.signal))
        import_failure(outputs->import, output->benchmark, strsignal(execution.signal));
    else if (execution.signal)
        warn_of_signal(output, execution.signal);
    outputs->signal = 0;
    return true;
}

static size_t raw_start(const struct perf_outputs *outputs, size_t row)
{
    return !row                                  ? 0
           : row < outputs->counts.waiting.count ? outputs->counts.waiting.items[row].mark
                                                 : outputs->raw_rows.length;
}

static void note_repeats(struct import *import, struct perf_repeats repeats)
{
    static const char *const findings[] = {
        [REPEATS_LAST_RUN] = "the last run's counts and not the means, as it did here. So each is stored as one value",
        [REPEATS_TOTALS] =
            "the totals of all runs and not the means, as it did here. So each is divided by their number",
        [REPEATS_MAYBE_TOTALS] =
            "the totals of all runs and not the means, and these counts look like that. So they are "
            "kept out of the statistics",
        [REPEATS_UNKNOWN] = "the last run's counts or the totals, and this output does not show that it has means. So "
                            "each count is stored as one value"};
    import_note(import,
                "before Linux 6.5 `perf stat -r` could print %s; for a spread, run perf several times with "
                "`--append -o FILE`",
                findings[repeats.kind]);
}

static bool record(struct perf_outputs *outputs, size_t first, size_t end, struct error *err)
{
    struct perf_output *output = &outputs->output;
    output->repeats = perf_judge_repeats(&outputs->counts, first, end, output);
    if (!begin_execution(outputs, err) || !perf_counts_record(&outputs->counts, first, end, output, err))
        return false;
    if (output->has_doubtful_counts && !outputs->has_noted_repeats)
        note_repeats(outputs->import, output->repeats);
    outputs->has_noted_repeats |= output->has_doubtful_counts;
    for (size_t at = raw_start(outputs, first), raw_end = raw_start(outputs, end); at < raw_end;) {
        const char *line = outputs->raw_rows.data + at;
        size_t length = (const char *)rawmemchr(line, '\n') - line;
        run_add_raw_row(output->run, output->execution, line, length);
        at += length + 1;
    }
    outputs->import->result_count += end - first;
    return sink_check(outputs->import->sink, err);
}

static void end_execution(struct perf_outputs *outputs)
{
    if (outputs->output.execution && outputs->output.system_wide)
        run_add_caveat(outputs->output.run, CAVEAT_SYSTEM_WIDE_SCOPE, NULL, NULL,
                       "the counts are system-wide, so they include everything else on the host; keep it idle, or "
                       "count without -a");
    outputs->output = (struct perf_output){0};
}

static bool repeats(const struct perf_count *rows, size_t first, size_t second, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (rows[first + i].counter != rows[second + i].counter)
            return false;
    }
    return true;
}

/* Looks from *start for rows that are followed by the same events again. Moves *start there and returns how many
 * they are, or 0. One event twice in a longer list was just named twice. */
static size_t find_period(struct perf_counts *counts, size_t *start)
{
    const struct perf_count *rows = counts->waiting.items;
    size_t end = counts->waiting.count;
    counts->batch += 2;
    for (size_t i = *start; i < end; i++) {
        struct perf_counter *counter = &counts->counters.items[rows[i].counter];
        if (counter->batch != counts->batch) {
            counter->batch = counts->batch;
            counter->best = i;
            continue;
        }
        size_t first = counter->best, period = i - first;
        bool is_alone = first == *start && (i + 1 == end || rows[i + 1].counter == rows[i].counter);
        if (i + period <= end && (period > 1 || is_alone) && repeats(rows, first, i, period)) {
            *start = first;
            return period;
        }
    }
    return 0;
}

static bool record_output(struct perf_outputs *outputs, size_t first, size_t end, struct error *err)
{
    if (first < end && !record(outputs, first, end, err))
        return false;
    end_execution(outputs);
    return true;
}

/* Records the outputs that show by repeating, and tells where the rest begins. If more rows are to come, the last
 * copy is left for them to be compared with. */
static bool record_repeats(struct perf_outputs *outputs, bool is_final, size_t *done, struct error *err)
{
    const struct perf_count *rows = outputs->counts.waiting.items;
    size_t end = outputs->counts.waiting.count;
    for (size_t start = *done, period; (period = find_period(&outputs->counts, &start)); start = *done) {
        if (start > *done && !record_output(outputs, *done, start, err))
            return false;
        for (bool goes_on = true; goes_on; start += period) {
            *done = start;
            bool has_room = start + 2 * period <= end;
            if (!has_room && !is_final)
                return true;
            goes_on = has_room && repeats(rows, start, start + period, period);
            if (!record_output(outputs, start, start + period, err))
                return false;
        }
        *done = start;
    }
    return true;
}

static void drop_waiting(struct perf_outputs *outputs, size_t count)
{
    struct perf_count *rows = outputs->counts.waiting.items;
    size_t dropped = raw_start(outputs, count), left = outputs->counts.waiting.count - count;
    for (size_t i = 0; i < left; i++) {
        rows[i] = rows[count + i];
        rows[i].mark -= dropped;
    }
    outputs->counts.waiting.count = left;
    outputs->raw_rows.length -= dropped;
    memmove(outputs->raw_rows.data, outputs->raw_rows.data + dropped, outputs->raw_rows.length);
}

static bool record_waiting(struct perf_outputs *outputs, bool is_final, struct error *err)
{
    size_t done = 0, end = outputs->counts.waiting.count;
    if (!end)
        return true;
    if (!outputs->is_delimited && !outputs->has_intervals && !record_repeats(outputs, is_final, &done, err))
        return false;
    if (is_final || done < end / 4) {
        if (done < end && !record(outputs, done, end, err))
            return false;
        done = end;
    }
    drop_waiting(outputs, done);
    return true;
}

bool perf_outputs_end(struct perf_outputs *outputs, struct error *err)
{
    if (!record_waiting(outputs, true, err))
        return false;
    end_execution(outputs);
    replace_text(&outputs->subject, NULL);
    outputs->raw_rows.length = 0;
    outputs->start_time = outputs->interval_s = 0;
    outputs->has_intervals = outputs->is_delimited = outputs->was_interrupted = false;
    return true;
}

bool perf_outputs_started_on(struct perf_outputs *outputs, const char *date, struct error *err)
{
    if (!perf_outputs_end(outputs, err))
        return false;
    outputs->start_time = import_date(outputs->import, date);
    outputs->is_delimited = true;
    return true;
}

static bool has_rows(const struct perf_outputs *outputs)
{
    return outputs->output.execution || outputs->counts.waiting.count;
}

bool perf_outputs_signalled(struct perf_outputs *outputs, int signal, struct error *err)
{
    /* perf says so before its rows, but after its intervals, which hold as far as they go. */
    if (outputs->has_intervals) {
        if (!begin_execution(outputs, err))
            return false;
        warn_of_signal(&outputs->output, signal);
        return true;
    }
    bool ok = !has_rows(outputs) || perf_outputs_end(outputs, err);
    outputs->signal = signal;
    return ok;
}

bool perf_outputs_heading(struct perf_outputs *outputs, struct perf_heading *heading, struct error *err)
{
    bool heads_totals = outputs->interval_s > 0 && !outputs->was_interrupted;
    bool ok = heads_totals || !has_rows(outputs) || perf_outputs_end(outputs, err);
    struct run *info = import_described_run(outputs->import);
    struct error ignored;
    if (heading->is_command && !info->command && check_utf8(heading->subject, &ignored))
        replace_text(&info->command, heading->subject);
    free(outputs->subject);
    outputs->subject = heading->subject;
    outputs->output.runs = heading->runs;
    outputs->output.system_wide |= heading->is_system_wide;
    outputs->is_delimited = true;
    return ok;
}

static bool repeats_first_row(const struct perf_outputs *outputs, const struct perf_row *row)
{
    if (!outputs->counts.waiting.count)
        return outputs->output.execution != 0;
    const struct perf_counter *first = &outputs->counts.counters.items[outputs->counts.waiting.items[0].counter];
    return strcmp(first->event, row->event) == 0 && strcmp(first->scope ? first->scope : "", row->scope) == 0;
}

static bool is_waiting_event(const struct perf_outputs *outputs, const struct perf_row *row)
{
    const struct perf_counts *counts = &outputs->counts;
    for (size_t i = 0; i < counts->waiting.count; i++) {
        if (after_prefix(row->event, counts->counters.items[counts->waiting.items[i].counter].event))
            return true;
    }
    return false;
}

/* Records what is waiting if this row belongs to another interval or output. */
static bool make_way(struct perf_outputs *outputs, const struct perf_row *row, struct error *err)
{
    bool starts_totals = outputs->interval_s > 0 && row->interval_s == 0 &&
                         (row->is_summary || (!outputs->was_interrupted && is_waiting_event(outputs, row)));
    bool starts_again = row->interval_s < outputs->interval_s || (row->interval_s > 0 && outputs->interval_s == 0);
    if (starts_again && !starts_totals && has_rows(outputs))
        return perf_outputs_end(outputs, err);
    if (row->interval_s != outputs->interval_s) {
        bool ok = record_waiting(outputs, true, err);
        outputs->output.is_total = starts_totals;
        return ok;
    }
    /* perf prints the rows of an output together. */
    if (outputs->was_interrupted && row->interval_s == 0 && !outputs->is_delimited && repeats_first_row(outputs, row))
        return perf_outputs_end(outputs, err);
    return outputs->counts.waiting.count < MOST_WAITING_ROWS || record_waiting(outputs, false, err);
}

static bool shows_all_cpus(const struct perf_row *row)
{
    if (*row->cgroup)
        return false;
    enum perf_scope scope = *row->scope ? perf_scope_kind(row->scope, strlen(row->scope)) : PERF_SCOPE_NONE;
    return scope == PERF_SCOPE_CPU || scope == PERF_SCOPE_CPU_SET || after_prefix(row->event, "power/") ||
           after_prefix(row->event, "uncore_");
}

bool perf_outputs_add_row(struct perf_outputs *outputs, const struct perf_row *row, const struct buffer *line,
                          struct error *err)
{
    size_t known_counters = outputs->counts.counters.count;
    if (!make_way(outputs, row, err) || !perf_counts_add(&outputs->counts, row, err))
        return false;
    if (outputs->counts.counters.count > known_counters &&
        !(check_utf8(row->event, err) && check_utf8(row->cgroup, err) && check_utf8(row->unit, err)))
        return false;
    outputs->counts.waiting.items[outputs->counts.waiting.count - 1].mark = outputs->raw_rows.length;
    perf_outputs_add_remark(outputs, line, NULL);
    outputs->interval_s = row->interval_s;
    outputs->has_intervals |= row->interval_s > 0;
    outputs->was_interrupted = false;
    if (!outputs->output.system_wide && !outputs->output.execution)
        outputs->output.system_wide = shows_all_cpus(row);
    return true;
}

void perf_outputs_add_remark(struct perf_outputs *outputs, const struct buffer *line, const struct perf_row *row)
{
    if (!outputs->counts.waiting.count) {
        if (outputs->output.execution)
            run_add_raw_row(outputs->output.run, outputs->output.execution, buffer_text(line), line->length);
        return;
    }
    buffer_add(&outputs->raw_rows, buffer_text(line), line->length + 1);
    outputs->raw_rows.data[outputs->raw_rows.length - 1] = '\n';
    struct perf_count *last = &outputs->counts.waiting.items[outputs->counts.waiting.count - 1];
    if (row && isnan(last->running_pct))
        last->running_pct = row->running_pct;
    if (row && isnan(last->noise_pct))
        last->noise_pct = row->noise_pct;
}

bool perf_outputs_add_time(struct perf_outputs *outputs, const struct perf_time *time, bool is_mean, struct error *err)
{
    struct perf_output *output = &outputs->output;
    outputs->is_delimited = true;
    if (is_mean)
        output->elapsed_noise_pct = 100 * time->standard_error / time->seconds;
    if (!record_waiting(outputs, true, err) || !begin_execution(outputs, err))
        return false;
    struct quantity quantity = quantity_in(time->metric->name, "s");
    if (!is_mean)
        return import_sample(outputs->import, output->benchmark, &quantity, time->seconds, output->execution, err);
    struct statistics summary = summary_of_mean(time->seconds);
    summary.n = output->runs;
    if (output->runs)
        summary.stddev = time->standard_error * sqrt((double)output->runs);
    struct series *series = import_series(outputs->import, output->benchmark, &quantity, err);
    if (series)
        series_add_summary(series, &summary, output->execution);
    return series;
}
