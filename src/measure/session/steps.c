/* Executes a session's plan, a batch at a time, and records each report. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/secrets.h"
#include "formats/harness.h"
#include "measure/session/state.h"

#define FLUSH_SECONDS 0.9
#define MAX_BATCH 512
#define HARNESS_ADVICE                                                                                            \
    "the command prints %s results, which are discarded; a harness sets its own duration, so its wall-time says " \
    "little: add --read-output (or, to time it all the same, --shell and >/dev/null)"

static bool reads_stdout(const struct recipe *recipe)
{
    return (recipe->read_output || recipe->extractions.count) && !recipe->results_file;
}

/* The first execution's output is sampled, to tell whether it is a harness whose results are being thrown away. */
static enum job_output choose_output(const struct session *session, const struct step *step)
{
    const struct subject *subject = step->subject;
    if (reads_stdout(&subject->workload.recipe))
        return OUTPUT_KEEP;
    /* Under a simulator, one execution that wrote to a pipe would have another count. */
    bool samples = !subject->workload.recipe.results_file && !session->collector.type->simulator && !subject->has_run &&
                   !subject->workload.combination &&
                   !(session->settings->show_output && session->side_count == 1 && isatty(STDOUT_FILENO));
    return samples ? OUTPUT_SAMPLE : subject->needs_reader ? OUTPUT_DRAIN : OUTPUT_DISCARD;
}

static struct job workload_job(const struct session *session, const struct step *step)
{
    const struct workload *workload = &step->subject->workload;
    const struct counter_set *set = &session->collector.sets[step->group_index - 1];
    struct job job = {.path = workload->path,
                      .folder = workload->side->folder,
                      .input = workload->recipe.input,
                      .argv = workload->argv.items,
                      .variables = workload->variables.items,
                      .timeout = workload->recipe.timeout,
                      .cpus = workload->cpus,
                      .pinned = workload->recipe.cpus,
                      .timed = true,
                      .system_wide = session->collector.system_wide,
                      .shown = session->settings->show_output,
                      .accepts_any_exit = workload->recipe.ignore_failure,
                      .output = choose_output(session, step)};
    if (session->collector.type->equip && step->purpose != PURPOSE_PROFILE)
        session->collector.type->equip(set, &job);
    if (workload->wrapped.count) {
        job.path = workload->wrapped.items[0];
        job.argv = workload->wrapped.items;
        job.scratch = session->collector.scratch;
    }
    return job;
}

/* Returns how long the batch should take. A workload that has not run yet may take any time, and goes alone. */
static double fill_batch(struct session *session)
{
    double seconds = 0;
    for (size_t i = session->next_step; i < session->steps.count && i - session->next_step < MAX_BATCH; i++) {
        const struct step *step = &session->steps.items[i];
        const struct subject *subject = step->subject;
        double more = subject->seconds > 0 ? subject->seconds : INFINITY;
        if (seconds > 0 && (seconds + more > BATCH_SECONDS || has_pages_to_redraw(session, subject) ||
                            !is_set_up(session, subject) || step->purpose != step[-1].purpose))
            break;
        seconds += more;
        if (subject->workload.recipe.prepare) {
            struct shell_job prepare;
            shell_job_make(&prepare, subject->workload.recipe.prepare, subject->workload.side,
                           session->settings->show_output);
            batch_add(&session->batch, &prepare.job);
        }
        add_placed_job(session, step, workload_job(session, step));
        if (subject->workload.recipe.results_file) { /* the next execution would overwrite it */
            session->results_stamp = results_file_stamp(&subject->workload);
            break;
        }
    }
    return seconds;
}

static bool flush_before(struct session *session, double seconds, struct error *err)
{
    if (session->flushed > 0 &&
        (!session->has_unflushed || steady_seconds() + seconds - session->flushed < FLUSH_SECONDS))
        return sink_check(session->sink, err);
    bool ok = sink_flush(session->sink, err);
    session->flushed = steady_seconds();
    session->has_unflushed = false;
    return ok;
}

static bool read_output(const struct measured *measured, const struct job *job, struct run *run, bool counts,
                        struct error *err)
{
    const struct buffer *output = &measured->report->output;
    if (job->output == OUTPUT_SAMPLE && output->length) {
        const char *harness = harness_recognise(output->data, output->length);
        if (harness && run->side_count > 1)
            return error_input(err, HARNESS_ADVICE, harness);
        if (harness)
            run_add_caveat(run, CAVEAT_HARNESS_OUTPUT_DISCARDED,
                           measured->workload->scan->combinations > 1 ? NULL : measured->benchmark, NULL,
                           HARNESS_ADVICE, harness);
    }
    if (job->output != OUTPUT_KEEP)
        return true;
    if (job->shown)
        fwrite(buffer_text(output), 1, output->length, stdout);
    char *command = masked(measured->workload->recipe.command); /* before it is cut */
    bool ok = output->length <= OUTPUT_LIMIT ||
              error_input(err, "the output of `%.300s` is over the limit of 256 MiB", command);
    const struct recipe *recipe = &measured->workload->recipe;
    const char *text = buffer_text(output);
    if (ok && counts) {
        ok = (!recipe->extractions.count || harness_extract(text, output->length, &recipe->extractions,
                                                            measured->benchmark, measured->number, err)) &&
             (!recipe->read_output || harness_read(text, output->length, measured->benchmark, measured->number, err));
        ok = ok || error_prefix(err, "reading the output of `%.300s`", command);
    }
    free(command);
    return ok;
}

static struct execution describe_outcome(const struct step *step, const struct job *job,
                                         const struct job_result *result)
{
    struct execution execution = step_execution(step);
    execution.time = result->time;
    execution.has_exit_code = result->end == JOB_EXITED;
    execution.exit_code = execution.has_exit_code ? result->code : 0;
    execution.signal = result->end == JOB_KILLED ? result->code : 0;
    execution.state = job_succeeded(job, result)       ? EXECUTION_COMPLETE
                      : result->end == JOB_TIMED_OUT   ? EXECUTION_TIMED_OUT
                      : result->end == JOB_INTERRUPTED ? EXECUTION_INTERRUPTED
                                                       : EXECUTION_FAILED;
    return execution;
}

static bool record_results(const struct session *session, const struct measured *measured, const struct job *job,
                           enum execution_purpose purpose, struct error *err)
{
    bool counts = purpose == PURPOSE_TIMED;
    return (!counts || !measured->workload->recipe.results_file ||
            results_file_read(measured->workload, &session->results_stamp, measured->benchmark, measured->number,
                              err)) &&
           read_output(measured, job, measured->benchmark->run, counts, err);
}

static bool record_values(struct session *session, struct subject *subject, const struct measured *measured,
                          const struct execution *execution, struct error *err)
{
    struct recorder *recorder = &subject->side->recorder;
    bool complete = execution->state == EXECUTION_COMPLETE, is_timed = execution->purpose == PURPOSE_TIMED;
    if (session->settings->together) {
        conduct_note(&subject->conduct, measured->report, !is_timed);
        return record_cpu_time(subject->benchmark, measured->number, measured->report->end, err);
    }
    struct subject *first_side = subject - (subject->side - session->side_states);
    return record_totals(recorder, measured, complete, err) &&
           (recorder->simulator || record_resources(&first_side->resources, measured, complete && is_timed, err));
}

/* An execution that was disturbed is kept as one more warm-up, and its step is executed again. */
static bool record_step(struct session *session, const struct step *step, const struct job_report *report,
                        struct error *err)
{
    struct subject *subject = step->subject;
    struct recorder *recorder = &subject->side->recorder;
    struct job job = workload_job(session, step);
    struct execution execution = describe_outcome(step, &job, &report->result);
    struct measured measured = {&subject->workload, &session->collector.sets[step->group_index - 1], report,
                                subject->benchmark, step->number};
    bool complete = execution.state == EXECUTION_COMPLETE;
    if (complete && report->result.disturbed && step->purpose == PURPOSE_TIMED) {
        execution.purpose = PURPOSE_WARMUP;
        execution.position = 0;
        execution.repetition = (int)subject->workload.recipe.warmups + ++subject->set_aside;
        measured.number = run_add_execution(recorder->run, &execution);
    } else {
        run_update_execution(recorder->run, step->number, &execution);
        session->next_step += complete;
    }
    subject->has_run = session->has_unflushed = true;
    if (execution.state == EXECUTION_INTERRUPTED)
        return true;
    /* What fails alone must leave no values, or it would be judged by them. */
    bool in_suite = session_is_suite(session);
    if (in_suite && !complete)
        return job_error(report, &job, "the workload", subject->workload.recipe.command, err);
    if (in_suite && !(scrutinise_execution(session, step, report, err) &&
                      record_results(session, &measured, &job, execution.purpose, err)))
        return false;
    if (report->result.end < JOB_NOT_STARTED && !record_values(session, subject, &measured, &execution, err))
        return false;
    if (!complete)
        return job_error(report, &job, "the workload", subject->workload.recipe.command, err);
    if (!in_suite && !scrutinise_execution(session, step, report, err))
        return false;
    if (execution.exit_code)
        run_add_caveat(recorder->run, CAVEAT_WORKLOAD_FAILED, subject->benchmark, NULL,
                       "an execution exited with status %d and counts all the same (--ignore-failure); check that it "
                       "did all its work",
                       execution.exit_code);
    subject->has_counted |= execution.purpose == PURPOSE_TIMED;
    return record_messages(recorder, &measured, err) &&
           (in_suite || record_results(session, &measured, &job, execution.purpose, err));
}

static bool record_batch(struct session *session, struct error *err)
{
    bool prepared = false;
    double seconds = 0;
    for (const struct job_report *report; (report = batch_next(&session->batch));) {
        const struct step *step = &session->steps.items[session->next_step];
        const struct workload *workload = &step->subject->workload;
        session->at_work = step->subject;
        seconds += report->result.seconds;
        if (workload->recipe.prepare && !prepared) {
            struct shell_job prepare;
            shell_job_make(&prepare, workload->recipe.prepare, workload->side, false);
            prepared = job_succeeded(&prepare.job, &report->result);
            if (!prepared && report->result.end != JOB_INTERRUPTED)
                return job_error(report, &prepare.job, "the prepare command", workload->recipe.prepare, err);
            continue;
        }
        step->subject->seconds = seconds;
        seconds = 0;
        prepared = false;
        if (!record_step(session, step, report, err))
            return false;
    }
    return true;
}

/* By itself, since the sampler follows whatever the launcher starts next. Only its profile is kept. */
static bool execute_profiled(struct session *session, const struct step *step, struct error *err)
{
    const struct subject *subject = step->subject;
    const struct recipe *recipe = &subject->workload.recipe;
    struct job job = workload_job(session, step);
    const struct job_report *report;
    report_progress(session);
    if (!flush_before(session, subject->seconds, err) ||
        (recipe->prepare && !run_fixture(session, subject, recipe->prepare, "the prepare command", err)) ||
        !launch_sampled(session, step, &job, &report, err))
        return false;
    if (!report)
        return true;
    struct execution execution = describe_outcome(step, &job, &report->result);
    run_update_execution(subject->benchmark->run, step->number, &execution);
    session->next_step += execution.state == EXECUTION_COMPLETE;
    session->has_unflushed = true;
    session->batch_ended = steady_seconds();
    return execution.state == EXECUTION_COMPLETE || execution.state == EXECUTION_INTERRUPTED ||
           job_error(report, &job, "the profiled workload", recipe->command, err);
}

/* A side of a suite that has failed is missing from them. */
static size_t count_rivals(const struct session *session, const struct step *first)
{
    const struct step *end = session->steps.items + session->steps.count, *step = first;
    size_t process = (size_t)(first->subject - session->subjects.items) / session->side_count;
    while (step < end && step->purpose == first->purpose && step->repetition == first->repetition &&
           (size_t)(step->subject - session->subjects.items) / session->side_count == process)
        step++;
    return (size_t)(step - first);
}

/* One benchmark's sides of a round, after all their prepare commands; or one warm-up, which runs alone. */
static bool execute_together(struct session *session, const struct step *steps, struct error *err)
{
    bool in_rounds = steps->purpose == PURPOSE_TIMED, is_first = !steps->subject->has_run;
    size_t count = in_rounds ? count_rivals(session, steps) : 1;
    double start = steady_seconds();
    report_progress(session);
    if (!flush_before(session, steps->subject->conduct.alone_wall * (double)count, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *prepare = steps[i].subject->workload.recipe.prepare;
        if (prepare && !run_fixture(session, steps[i].subject, prepare, "the prepare command", err))
            return fail_alone(session, steps[i].subject, err);
    }
    redraw_pages(session, steps->subject);
    int cpu = sched_getcpu(); /* the scheduler's own choice, and free while benchdb sleeps */
    for (size_t i = 0; i < count; i++) {
        struct job job = workload_job(session, &steps[i]);
        job.in_company = true;
        job.timeout *= (double)count; /* each gets that share of the CPU */
        if (in_rounds)
            pin_to_one_cpu(&job, cpu);
        add_placed_job(session, &steps[i], job);
    }
    bool ok = launch_batch(session, err);
    const struct job_report *report;
    while (ok && !launcher_interruption() && (report = batch_next(&session->batch))) {
        const struct step *step = &session->steps.items[session->next_step];
        ok = record_step(session, step, report, err) || fail_alone(session, step->subject, err);
    }
    ok = ok && scrutinise_batch(session, is_first, err);
    session->batch_ended = steady_seconds();
    session->round_seconds += in_rounds ? session->batch_ended - start : 0;
    return ok;
}

static bool execute_batch(struct session *session, struct error *err)
{
    const struct step *step = &session->steps.items[session->next_step];
    if (!is_set_up(session, step->subject))
        return flush_before(session, step->subject->workload.recipe.setup ? INFINITY : 0, err) &&
               set_up(session, step->subject, err);
    if (step->purpose == PURPOSE_PROFILE)
        return execute_profiled(session, step, err) || fail_alone(session, step->subject, err);
    if (session->settings->together)
        return execute_together(session, step, err);
    bool in_rounds = step->purpose == PURPOSE_TIMED, is_first = !step->subject->has_run;
    double start = steady_seconds();
    if (!flush_before(session, fill_batch(session), err)) {
        session->batch.jobs.length = 0;
        return false;
    }
    report_progress(session);
    redraw_pages(session, step->subject);
    bool ok = launch_batch(session, err) && (record_batch(session, err) || fail_alone(session, session->at_work, err));
    while (batch_next(&session->batch)) /* what ran after a failure runs again */
        continue;
    ok = ok && scrutinise_batch(session, is_first, err);
    session->batch_ended = steady_seconds();
    if (in_rounds)
        session->round_seconds += session->batch_ended - start;
    return ok;
}

bool session_execute(struct session *session, struct error *err)
{
    if (session->started == 0) {
        session->activity = activity_now();
        session->own_cpu_at_start = cpu_seconds_below(session->launcher->pid);
        session->started = steady_seconds();
    }
    plan_suite_steps(session);
    while (session->next_step < session->steps.count && !launcher_interruption()) {
        if (!execute_batch(session, err))
            return false;
    }
    return true;
}
