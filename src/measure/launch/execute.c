#include "measure/launch/execute.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pipe.h"
#include "measure/launch/counters.h"
#include "measure/launch/descendants.h"
#include "measure/launch/scratch.h"

#define GRACE_SECONDS 1.0  /* between passing an interruption on and killing */
#define LINGER_SECONDS 1.0 /* the least that is waited for what a workload left running */
#define SAMPLE_BYTES ((size_t)64 << 10)
#define PIPE_NANOSECONDS_PER_BYTE 2

struct execution_watch {
    struct executor *executor;
    const struct job *job;
    int *counter_fds;
    struct totals *totals;
    size_t totals_size;
    pid_t pid;
    bool exited, ended;  /* its first process, and all of it */
    double deadline;     /* when to kill it, in steady seconds */
    int64_t cpu, system; /* of its processes that have ended, in nanoseconds */
    size_t channel_bytes;
    struct scratch scratch;
    struct job_result result;
};

static int64_t nanoseconds_between(const struct timespec *from, const struct timespec *to)
{
    return (to->tv_sec - from->tv_sec) * 1000000000LL + (to->tv_nsec - from->tv_nsec);
}

static int64_t elapsed(const struct execution_watch *watch)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return nanoseconds_between(&watch->executor->spawn.started, &now);
}

static void on_line(void *context, const char *line)
{
    struct execution_watch *watch = context;
    struct executor *executor = watch->executor;
    bool is_phase = message_starts_phase(line);
    size_t size = strlen(line) + 1;
    watch->channel_bytes += sizeof(struct reply) + padded(size) + (is_phase ? watch->totals_size : 0);
    watch->result.channel_overflowed = watch->channel_bytes > CHANNEL_LIMIT;
    if (!watch->result.channel_overflowed) {
        if (is_phase && !watch->ended) {
            *watch->totals = (struct totals){.wall = elapsed(watch)};
            counters_read(watch->job, watch->counter_fds, watch->totals->readings);
            add_cpu_time(watch->pid, watch->totals);
            watch->totals->resumed = elapsed(watch);
        }
        if (is_phase)
            replies_add(&executor->replies, REPLY_TOTALS, watch->totals, watch->totals_size);
        replies_add(&executor->replies, REPLY_LINE, line, size);
    }
    if (is_phase)
        channel_answer(&executor->channel);
}

/* The child makes its own group, and may not have got that far. */
static void signal_workload(const struct execution_watch *watch, int signal)
{
    if ((kill(-watch->pid, signal) != 0 || signal == SIGKILL) && !watch->exited)
        kill(watch->pid, signal);
}

static void obey_control(struct execution_watch *watch)
{
    unsigned char control;
    double suspended_at = 0;
    do {
        if (read(watch->executor->control_fd, &control, 1) != 1) {
            signal_workload(watch, SIGKILL);
            scratch_close(&watch->scratch, NULL);
            exit_with_descendants();
        }
        if (control == CONTROL_SUSPEND) {
            signal_workload(watch, SIGSTOP);
            suspended_at = steady_seconds();
            watch->result.disturbed = true;
        }
    } while (control == CONTROL_SUSPEND);
    if (control != CONTROL_RESUME) {
        signal_workload(watch, control);
        watch->deadline = watch->result.end == JOB_INTERRUPTED ? 0 : steady_seconds() + GRACE_SECONDS;
        watch->result.end = JOB_INTERRUPTED;
    } else if (suspended_at > 0) {
        watch->deadline += steady_seconds() - suspended_at;
    }
    signal_workload(watch, SIGCONT);
}

static int64_t nanoseconds(struct timeval time)
{
    return time.tv_sec * 1000000000LL + time.tv_usec * 1000LL;
}

/* The totals belong to the phases until the first process has ended. */
static void add_usage(struct execution_watch *watch, const struct rusage *usage, int64_t wall)
{
    watch->system += nanoseconds(usage->ru_stime);
    watch->cpu += nanoseconds(usage->ru_stime) + nanoseconds(usage->ru_utime);
    if (watch->exited) {
        *watch->totals = (struct totals){.wall = wall, .resumed = wall, .cpu = watch->cpu, .system = watch->system};
        counters_read(watch->job, watch->counter_fds, watch->totals->readings);
    }
    if (usage->ru_maxrss * 1024LL > watch->result.max_rss)
        watch->result.max_rss = usage->ru_maxrss * 1024LL;
    watch->result.disk_read += usage->ru_inblock * 512LL;
    watch->result.disk_written += usage->ru_oublock * 512LL;
}

static void note_end(struct execution_watch *watch, int status, const struct rusage *usage, int64_t wall)
{
    struct job_result *result = &watch->result;
    watch->exited = true;
    watch->deadline = steady_seconds() + LINGER_SECONDS + (double)wall / 1e9;
    add_usage(watch, usage, wall);
    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (result->end != JOB_EXITED) {
        kill(-watch->pid, SIGKILL);
    } else if (watch->executor->spawn.exec_errno) {
        result->end = JOB_NOT_STARTED;
        result->code = watch->executor->spawn.exec_errno;
    } else if (WIFSIGNALED(status)) {
        result->end = JOB_KILLED;
    }
}

static struct workload_children children_of(const struct execution_watch *watch)
{
    return (struct workload_children){&watch->executor->residents, watch->pid, watch->executor->perf.pid};
}

/* A workload lasts until the last process that it started has ended: else its background work would be free, and be
 * charged to the next execution. */
static void end_unless_lingering(struct execution_watch *watch, bool has_children)
{
    struct executor *executor = watch->executor;
    bool has_left = has_children && job_succeeded(watch->job, &watch->result) &&
                    (!watch->job->timed || workload_has_leftovers(children_of(watch)));
    watch->ended = !has_left || !watch->job->timed || steady_seconds() >= watch->deadline;
    watch->result.left_running = has_left && watch->ended;
    if (watch->result.left_running)
        residents_admit(&executor->residents);
}

/* Orphans of this and earlier jobs end up here too. */
static void reap(struct execution_watch *watch)
{
    struct executor *executor = watch->executor;
    int64_t wall = elapsed(watch);
    struct signalfd_siginfo signal;
    if (read(executor->child_signal_fd, &signal, sizeof signal) < 0)
        return;
    int status;
    struct rusage usage;
    pid_t pid;
    while ((pid = wait4(-1, &status, WNOHANG, &usage)) > 0) {
        if (pid == watch->pid)
            note_end(watch, status, &usage, pid == (pid_t)signal.ssi_pid ? wall : elapsed(watch));
        else if (pid == executor->perf.pid)
            executor->perf.pid = 0;
        else if (!residents_forget(&executor->residents, pid) && watch->job->timed)
            add_usage(watch, &usage, elapsed(watch));
    }
    if (watch->exited)
        end_unless_lingering(watch, pid == 0);
}

static void wait_and_serve(struct execution_watch *watch)
{
    struct executor *executor = watch->executor;
    struct drain *drains[] = {&executor->output, &executor->errors};
    enum { CHILD = COUNT_OF(drains), CONTROL, SCRATCH, CHANNEL };
    struct pollfd fds[] = {[CHILD] = {executor->child_signal_fd, POLLIN, 0},
                           [CONTROL] = {executor->control_fd, POLLIN, 0},
                           [SCRATCH] = {watch->scratch.watch_fd, POLLIN, 0},
                           [CHANNEL] = {executor->channel.ended ? -1 : executor->channel.fd, POLLIN, 0}};
    double now = steady_seconds(), wake = MIN(watch->deadline, executor->memory.next_glance);
    for (size_t i = 0; i < COUNT_OF(drains); i++) {
        bool rests = drains[i]->rests_until > now;
        fds[i] = (struct pollfd){rests ? -1 : drains[i]->read_fd, POLLIN, 0};
        if (rests && drains[i]->rests_until < wake)
            wake = drains[i]->rests_until;
    }
    double milliseconds = wake > now ? (wake - now) * 1000 + 1 : 0;
    poll(fds, COUNT_OF(fds), isinf(wake) ? -1 : milliseconds < 1e9 ? (int)milliseconds : 1000000000);

    if (fds[CHILD].revents)
        reap(watch);
    for (size_t i = 0; i < COUNT_OF(drains); i++) {
        if (fds[i].revents || (watch->ended && drains[i]->total))
            drain_read(drains[i], &executor->replies);
    }
    if (fds[CHANNEL].revents)
        channel_read(&executor->channel, on_line, watch);
    if (watch->ended)
        return;
    if (fds[SCRATCH].revents)
        scratch_keep_new_files(&watch->scratch);
    if (fds[CONTROL].revents)
        obey_control(watch);
    if (steady_seconds() >= executor->memory.next_glance)
        memory_watch_glance(&executor->memory, children_of(watch));
    if (watch->exited && steady_seconds() >= watch->deadline) {
        end_unless_lingering(watch, true);
    } else if (steady_seconds() >= watch->deadline) {
        signal_workload(watch, SIGKILL);
        watch->deadline = INFINITY;
        if (watch->result.end == JOB_EXITED)
            watch->result.end = JOB_TIMED_OUT;
    }
}

static void describe_child(struct executor *executor, const struct job *job, int input_fd)
{
    struct spawn *spawn = &executor->spawn;
    spawn->path = job->path;
    spawn->argv = job->argv;
    spawn->folder = job->folder;
    spawn->gate = *job->perf_argv ? executor->gate_fd : -1;
    spawn->fds[0] = input_fd;
    /* A build or a fixture cannot be repeated, so it never holds a pipe whose reader might leave. */
    executor->errors.echoes = job->shown && !job->timed && is_pipe(STDERR_FILENO);
    bool shows_errors = job->shown && !executor->errors.echoes && !reader_has_left(STDERR_FILENO);
    spawn->fds[2] = shows_errors ? -1 : executor->errors.write_fd;
    spawn->fds[3] = job->timed ? executor->channel.workload_fd : -1;
    executor->output.echoes = job->shown && job->output == OUTPUT_SAMPLE;
    if (job->output == OUTPUT_SAMPLE || job->output == OUTPUT_KEEP || job->output == OUTPUT_DRAIN)
        spawn->fds[1] = executor->output.write_fd;
    else if (job->output == OUTPUT_AS_STDERR)
        spawn->fds[1] = shows_errors ? STDERR_FILENO : executor->errors.write_fd;
    else
        spawn->fds[1] = job->shown && !reader_has_left(STDOUT_FILENO) ? -1 : executor->null_fd;
    spawn_set_environment(spawn, job->variables, job->timed ? "BENCHDB_FD=" CHANNEL_FD_TEXT : NULL);
    size_t head = job->output == OUTPUT_KEEP ? OUTPUT_LIMIT + 1 : job->output == OUTPUT_SAMPLE ? SAMPLE_BYTES : 0;
    drain_reset(&executor->output, head);
    drain_reset(&executor->errors, 0);
}

static void run_child(struct execution_watch *watch)
{
    struct executor *executor = watch->executor;
    const struct job *job = watch->job;
    memory_watch_start(&executor->memory, job->timed && !*job->scratch);
    counters_switch(job, watch->counter_fds, true);
    watch->pid = spawn_start(&executor->spawn);
    if (watch->pid < 0) {
        watch->result.end = JOB_NO_RESOURCES;
        watch->result.code = errno;
        return;
    }
    if (*job->perf_argv) {
        attached_perf_start(&executor->perf, job, watch->pid, executor->null_fd, executor->control_fd);
        eventfd_write(executor->gate_fd, 1);
    }
    watch->deadline = job->timeout > 0 ? steady_seconds() + job->timeout : INFINITY;
    while (!watch->ended)
        wait_and_serve(watch);
    counters_switch(job, watch->counter_fds, false);
    watch->result.peak_memory = executor->memory.peak;
    watch->result.suspected_memory = executor->memory.suspected;
    if (*job->perf_argv)
        attached_perf_stop(&executor->perf, executor->control_fd, &executor->replies);
    channel_finish(&executor->channel, on_line, watch);

    size_t written = executor->output.total;
    if (job->output == OUTPUT_SAMPLE && written > SAMPLE_BYTES)
        watch->result.disturbed |= (int64_t)written * PIPE_NANOSECONDS_PER_BYTE > watch->totals->wall / 200;
    if (executor->errors.tail_length)
        replies_add(&executor->replies, REPLY_STDERR, executor->errors.tail, executor->errors.tail_length);
}

struct job_result execute_job(struct executor *executor, const struct job *job)
{
    double start = steady_seconds();
    struct execution_watch watch = {.executor = executor, .job = job, .result.time = unix_seconds()};
    watch.totals_size = sizeof(struct totals) + job->counter_count * sizeof(struct reading);
    watch.totals = memset(buffer_reserve(&executor->totals, watch.totals_size), 0, watch.totals_size);
    watch.counter_fds = (void *)buffer_reserve(&executor->counter_fds, job->counter_count * sizeof(int));

    int input_fd = *job->input ? open(job->input, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK) : executor->null_fd;
    if (input_fd < 0 || !channel_renew(&executor->channel) || !scratch_open(&watch.scratch, job)) {
        watch.result.end = input_fd < 0 ? JOB_NO_INPUT : JOB_NO_RESOURCES;
        watch.result.code = errno;
    } else {
        if (*job->input)
            fcntl(input_fd, F_SETFL, 0);
        describe_child(executor, job, input_fd);
        counters_open(job, watch.counter_fds);
        run_child(&watch);
        counters_close(job, watch.counter_fds);
    }
    if (*job->input && input_fd >= 0)
        close(input_fd);
    scratch_close(&watch.scratch, &executor->replies);
    watch.result.seconds = steady_seconds() - start;
    replies_add(&executor->replies, REPLY_TOTALS, watch.totals, watch.totals_size);
    replies_add(&executor->replies, REPLY_RESULT, &watch.result, sizeof watch.result);
    return watch.result;
}
