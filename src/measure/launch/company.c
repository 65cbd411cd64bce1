#include "measure/launch/company.h"

#include <dirent.h>
#include <math.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "measure/launch/descendants.h"

#define LONGEST_GAP_MS 10 /* between looks; they start closer, for short jobs */

static _Noreturn void be_companion(struct executor *executor, const struct job *job, int control_fd, int replies_fd)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    close(executor->control_fd);
    executor->control_fd = control_fd;
    executor->replies.fd = replies_fd;
    executor->channel.used = true;
    executor->residents.count = 0;
    if (!drain_open(&executor->output, STDOUT_FILENO) || !drain_open(&executor->errors, STDERR_FILENO))
        _exit(EXIT_SYSTEM);
    execute_job(executor, job);
    replies_flush(&executor->replies);
    _exit(EXIT_DONE);
}

void company_start(struct company *company, struct executor *executor, const struct job *job)
{
    int ends[2], replies_fd = memfd_create("replies", MFD_CLOEXEC);
    if (replies_fd < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        exit_with_descendants();
    replies_flush(&executor->replies);
    struct companion *added = PUSH(company->members);
    *added = (struct companion){.pid = fork(), .control_fd = ends[0], .replies_fd = replies_fd};
    if (added->pid < 0)
        exit_with_descendants();
    if (added->pid == 0) {
        for (size_t i = 0; i < company->members.count; i++) /* so that each notices if the launcher dies */
            close(company->members.items[i].control_fd);
        be_companion(executor, job, ends[1], replies_fd);
    }
    close(ends[1]);
}

/* Unlike the gap between wall time and CPU time, a thread's state does not depend on who else wants the CPU. */
struct census {
    int runnable, blocked;
};

/* 0 if the process has gone. */
static char state_in(const char *stat)
{
    const char *name_end = stat ? strrchr(stat, ')') : NULL;
    return (char)(name_end && name_end[1] ? name_end[2] : 0);
}

static void count_threads(pid_t pid, void *context)
{
    struct census *census = context;
    char *path = xasprintf("/proc/%d/task", pid);
    DIR *threads = opendir(path);
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        char *stat = *thread->d_name == '.' ? NULL : read_small_file("%s/%s/stat", path, thread->d_name);
        char state = state_in(stat);
        if (state) {
            census->runnable += state == 'R';
            census->blocked += state == 'S' || state == 'D';
            visit_children((pid_t)strtol(thread->d_name, NULL, 10), count_threads, census);
        }
        free(stat);
    }
    if (threads)
        closedir(threads);
    free(path);
}

static bool is_runnable(pid_t pid)
{
    char *stat = read_small_file("/proc/%d/stat", pid);
    bool is = state_in(stat) == 'R';
    free(stat);
    return is;
}

/* A side that waits for its companion, as for the answer to a phase, does not wait by itself. */
static void look_at(struct companion *member, double seconds)
{
    struct census census = {0};
    visit_children(member->pid, count_threads, &census);
    member->waiting_seconds += census.blocked && !census.runnable && !is_runnable(member->pid) ? seconds : 0;
    member->parallel_seconds += census.runnable > 1 ? seconds : 0;
}

static void pass_control_on(const struct company *company, int control_fd)
{
    unsigned char control;
    if (read(control_fd, &control, 1) != 1)
        exit_with_descendants();
    for (size_t i = 0; i < company->members.count; i++)
        send(company->members.items[i].control_fd, &control, 1, MSG_NOSIGNAL);
}

static void watch_over(struct company *company, int control_fd)
{
    size_t count = company->members.count, running = count;
    struct pollfd *fds = xcalloc(count + 1, sizeof *fds);
    for (size_t i = 0; i <= count; i++)
        fds[i] = (struct pollfd){i < count ? company->members.items[i].control_fd : control_fd, POLLIN, 0};
    double started = steady_seconds(), looked = started;
    while (running) {
        poll(fds, count + 1, (int)fmin(1 + (looked - started) * 1000 / 16, LONGEST_GAP_MS));
        double now = steady_seconds();
        if (fds[count].revents)
            pass_control_on(company, control_fd);
        for (size_t i = 0; i < count; i++) {
            if (fds[i].revents) {
                fds[i].fd = -1;
                running--;
            } else if (fds[i].fd >= 0) {
                look_at(&company->members.items[i], now - looked);
            }
        }
        looked = now;
    }
    free(fds);
}

/* A job's replies end with its result. */
static void take_replies(const struct companion *member, struct replies *replies)
{
    struct buffer all = {0};
    struct job_result result;
    int status;
    if (waitpid(member->pid, &status, 0) < 0 || status != 0 || lseek(member->replies_fd, 0, SEEK_SET) != 0 ||
        !read_whole_file(member->replies_fd, &all))
        exit_with_descendants();
    char *last = all.data + all.length - padded(sizeof result);
    memcpy(&result, last, sizeof result);
    result.waiting_seconds = member->waiting_seconds;
    result.parallel_seconds = member->parallel_seconds;
    result.disturbed = false; /* a pause costs no CPU time */
    memcpy(last, &result, sizeof result);
    buffer_add(&replies->pending, all.data, all.length);
    buffer_free(&all);
}

void company_finish(struct company *company, struct executor *executor)
{
    if (!company->members.count)
        return;
    watch_over(company, executor->control_fd);
    for (size_t i = 0; i < company->members.count; i++) {
        take_replies(&company->members.items[i], &executor->replies);
        close(company->members.items[i].control_fd);
        close(company->members.items[i].replies_fd);
    }
    company->members.count = 0;
    residents_admit(&executor->residents);
}
