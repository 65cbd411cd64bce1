#include "measure/launch/launcher.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "measure/launch/batch.h"
#include "measure/launch/serve.h"

#define INSISTENT 4 /* this many interruptions end benchdb at once; `timeout` alone sends two */

struct launcher_process {
    struct launcher base;
    pid_t pid;
    int control_fd, jobs_fd, replies_fd;
};

/* Shared with the signal handlers. */
static volatile sig_atomic_t first_signal, interruptions, forward_fd = -1;

static bool send_control(int fd, int control)
{
    return send(fd, &(unsigned char){(unsigned char)control}, 1, MSG_NOSIGNAL) == 1;
}

static void on_interrupt(int number)
{
    int saved_errno = errno;
    if (!first_signal)
        first_signal = number;
    if (++interruptions >= INSISTENT) {
        signal(number, SIG_DFL);
        raise(number);
    }
    send_control(forward_fd, number);
    errno = saved_errno;
}

static void on_suspend(int number)
{
    (void)number;
    int saved_errno = errno;
    send_control(forward_fd, CONTROL_SUSPEND);
    raise(SIGSTOP);
    send_control(forward_fd, CONTROL_RESUME);
    errno = saved_errno;
}

static void catch_signal(int number, void (*handler)(int), bool unless_ignored)
{
    struct sigaction before, action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && !(unless_ignored && before.sa_handler == SIG_IGN))
        sigaction(number, &action, NULL);
}

/* With signals held back, so that an interruption either prevents the batch or reaches it. */
static bool start_batch(const struct launcher_process *launcher)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    bool wanted = interruptions == launcher->base.acknowledged;
    if (wanted)
        send_control(launcher->control_fd, CONTROL_RUN);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return wanted;
}

static bool execute(struct launcher *base, struct batch *batch, void (*on_wait)(void *context), void *context,
                    struct error *err)
{
    struct launcher_process *launcher = (struct launcher_process *)base;
    size_t length = batch->jobs.length;
    batch->jobs.length = 0;
    batch->replies.length = batch->read_to = 0;
    if (ftruncate(launcher->jobs_fd, (off_t)length) != 0 ||
        pwrite(launcher->jobs_fd, batch->jobs.data, length, 0) != (ssize_t)length ||
        ftruncate(launcher->replies_fd, 0) != 0 || lseek(launcher->replies_fd, 0, SEEK_SET) != 0)
        return error_system(err, "cannot write to the launcher: %s", strerror(errno));
    if (!start_batch(launcher))
        return true;
    struct pollfd done = {launcher->control_fd, POLLIN, 0};
    while (on_wait && poll(&done, 1, 1000) <= 0)
        on_wait(context);
    char control;
    if (read(launcher->control_fd, &control, 1) != 1 || !read_whole_file(launcher->replies_fd, &batch->replies))
        return error_system(err, "the launcher process has ended: it was killed, or ran out of memory or files");
    return true;
}

struct launcher *launcher_start(struct error *err)
{
    int ends[2] = {-1, -1};
    struct launcher_process launcher = {.base.execute = execute, .pid = -1};
    launcher.jobs_fd = memfd_create("jobs", MFD_CLOEXEC);
    launcher.replies_fd = memfd_create("replies", MFD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, no child could be waited for */
    if (launcher.jobs_fd >= 0 && launcher.replies_fd >= 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
        launcher.pid = fork();
    if (launcher.pid < 0) {
        error_set(err, EXIT_SYSTEM, "cannot start the launcher: %s", strerror(errno));
        return NULL;
    }
    if (launcher.pid == 0) {
        close(ends[0]);
        serve_jobs(ends[1], launcher.jobs_fd, launcher.replies_fd);
    }
    launcher.base.pid = launcher.pid;
    close(ends[1]);
    forward_fd = launcher.control_fd = ends[0];
    catch_signal(SIGINT, on_interrupt, false);
    catch_signal(SIGTERM, on_interrupt, false);
    catch_signal(SIGQUIT, on_interrupt, true);
    catch_signal(SIGHUP, on_interrupt, true);
    catch_signal(SIGTSTP, on_suspend, true);
    return memcpy(xcalloc(1, sizeof launcher), &launcher, sizeof launcher);
}

void launcher_stop(struct launcher *base)
{
    struct launcher_process *launcher = (struct launcher_process *)base;
    if (!launcher)
        return;
    forward_fd = -1;
    if (!first_signal)
        send_control(launcher->control_fd, CONTROL_QUIT);
    close(launcher->control_fd);
    close(launcher->jobs_fd);
    close(launcher->replies_fd);
    waitpid(launcher->pid, NULL, 0);
    free(launcher);
}

void launcher_acknowledge(struct launcher *launcher)
{
    launcher->acknowledged = interruptions;
}

int launcher_interruption(void)
{
    return first_signal;
}
