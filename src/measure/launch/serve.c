#include "measure/launch/serve.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pipe.h"
#include "measure/launch/company.h"
#include "measure/launch/descendants.h"
#include "measure/launch/execute.h"
#include "measure/launch/shrink.h"

struct server {
    int jobs_fd;
    struct buffer job_bytes, job_lists;
    cpu_set_t all_cpus;
    bool pinned;
    struct rlimit file_limit;
    struct company company;
    struct executor executor;
};

/* In a session of its own, the launcher survives a kill of benchdb's group, and workloads have no terminal to be
 * stopped by. */
static int detach(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "bench-launcher"); /* spared by `pkill -9 benchdb`, so that it can end the workload */

    /* What a child gets as 0, 1, 2 or CHANNEL_FD must come from above those. */
    int null_fd;
    do
        null_fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    while (null_fd >= 0 && null_fd <= CHANNEL_FD);
    return null_fd;
}

static bool set_up(struct server *server)
{
    struct executor *executor = &server->executor;
    executor->null_fd = detach();
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    executor->child_signal_fd = signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
    executor->gate_fd = eventfd(0, EFD_CLOEXEC);
    executor->channel.used = true;
    executor->channel.fd = executor->channel.workload_fd = -1;
    sched_getaffinity(0, sizeof server->all_cpus, &server->all_cpus);
    getrlimit(RLIMIT_NOFILE, &server->file_limit);
    return executor->null_fd >= 0 && executor->child_signal_fd >= 0 && executor->gate_fd >= 0 &&
           drain_open(&executor->output, STDOUT_FILENO) && drain_open(&executor->errors, STDERR_FILENO);
}

/* Pinned here and inherited, so that moving to the CPU is not timed. */
static void make_way(struct server *server, const struct job *job)
{
    if (job->pinned || server->pinned)
        sched_setaffinity(0, sizeof job->cpus, job->pinned ? &job->cpus : &server->all_cpus);
    server->pinned = job->pinned;
    if (job->counter_count + 64 > server->file_limit.rlim_cur) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){server->file_limit.rlim_max, server->file_limit.rlim_max});
        server->executor.spawn.file_limit = &server->file_limit;
    }
}

static int count_closed_pipes(void)
{
    return reader_has_left(STDOUT_FILENO) + reader_has_left(STDERR_FILENO);
}

/* A workload whose reader left may have been cut short. Its replies are taken back, so the session asks for it again.
 */
static struct job_result execute_shown(struct executor *executor, const struct job *job)
{
    off_t mark = replies_mark(&executor->replies);
    int closed = count_closed_pipes();
    struct job_result result = execute_job(executor, job);
    if (count_closed_pipes() > closed && (result.end == JOB_EXITED || result.end == JOB_KILLED)) {
        replies_take_back(&executor->replies, mark);
        result.disturbed = true;
    }
    return result;
}

static void execute_batch(struct server *server)
{
    double end = steady_seconds() + BATCH_SECONDS;
    size_t size;
    for (off_t at = 0; pread(server->jobs_fd, &size, sizeof size, at) == sizeof size; at += (off_t)size) {
        char *bytes = buffer_reserve(&server->job_bytes, size);
        if (pread(server->jobs_fd, bytes, size, at) != (ssize_t)size)
            exit_with_descendants();
        struct job job = job_decode(bytes, &server->job_lists);
        if (job.ends_leftovers)
            end_leftovers(&server->executor.residents);
        make_way(server, &job);
        if (job.in_company) {
            company_start(&server->company, &server->executor, &job);
            continue;
        }
        struct job_result result =
            job.shown && job.timed ? execute_shown(&server->executor, &job) : execute_job(&server->executor, &job);
        if (!job_succeeded(&job, &result) || (job.timed && (result.disturbed || steady_seconds() > end)))
            break;
    }
    company_finish(&server->company, &server->executor);
    replies_flush(&server->executor.replies);
}

void serve_jobs(int control_fd, int jobs_fd, int replies_fd)
{
    static struct server server; /* static, so that the pages it never uses are not resident */
    server.jobs_fd = jobs_fd;
    server.executor.control_fd = control_fd;
    server.executor.replies.fd = replies_fd;
    if (!set_up(&server))
        _exit(EXIT_SYSTEM);
    shrink_process();
    for (unsigned char control; read(control_fd, &control, 1) == 1;) {
        if (control == CONTROL_QUIT) {
            end_leftovers(&server.executor.residents);
            _exit(EXIT_DONE);
        }
        if (control != CONTROL_RUN)
            continue;
        execute_batch(&server);
        if (write(control_fd, &(unsigned char){CONTROL_DONE}, 1) != 1)
            break;
    }
    exit_with_descendants();
}
