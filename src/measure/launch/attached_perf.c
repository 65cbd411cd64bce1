#include "measure/launch/attached_perf.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/perf_capture.h"

#define PATIENCE_MS 30000

/* Whether perf answered, or closed its end, in time. */
static bool await(const struct attached_perf *perf, int cancel_fd, int milliseconds)
{
    struct pollfd fds[] = {{perf->control_fd, POLLIN, 0}, {cancel_fd, POLLIN, 0}};
    return poll(fds, COUNT_OF(fds), milliseconds) > 0 && fds[0].revents;
}

static bool order(const struct attached_perf *perf, const char *command, int cancel_fd)
{
    char answer[16];
    return send(perf->control_fd, command, strlen(command), MSG_NOSIGNAL) > 0 && await(perf, cancel_fd, PATIENCE_MS) &&
           recv(perf->control_fd, answer, sizeof answer, MSG_DONTWAIT) > 0;
}

/* printf would touch enough of the C library to raise every workload's max-rss. */
static char *decimal(pid_t number, char *end)
{
    *--end = 0;
    for (; number; number /= 10)
        *--end = (char)('0' + number % 10);
    return end;
}

void attached_perf_start(struct attached_perf *perf, const struct job *job, pid_t workload, int null_fd, int cancel_fd)
{
    int ends[2] = {-1, -1};
    perf->pid = 0;
    perf->rows_fd = memfd_create("rows", MFD_CLOEXEC);
    perf->messages_fd = memfd_create("messages", MFD_CLOEXEC);
    bool ready = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    perf->control_fd = ends[0];

    const char *const more[] = {"--log-fd",
                                "1",
                                "--delay",
                                "-1",
                                "--control",
                                "fd:" CHANNEL_FD_TEXT "," CHANNEL_FD_TEXT,
                                job->system_wide ? "-a" : "-p",
                                job->system_wide ? NULL : decimal(workload, perf->target + sizeof perf->target),
                                NULL};
    perf->argv.count = 0;
    for (char *const *word = job->perf_argv; *word; word++)
        *PUSH(perf->argv) = *word;
    for (size_t i = 0; i < COUNT_OF(more); i++)
        *PUSH(perf->argv) = more[i];

    struct spawn *spawn = &perf->spawn;
    spawn->path = perf->argv.items[0];
    spawn->argv = (char *const *)perf->argv.items;
    spawn->folder = "";
    spawn->gate = -1;
    memcpy(spawn->fds, (int[]){null_fd, perf->rows_fd, perf->messages_fd, ends[1]}, sizeof spawn->fds);
    spawn_set_environment(spawn, (char *[]){NULL}, "LC_ALL=C");
    if (ready && perf->rows_fd >= 0 && perf->messages_fd >= 0)
        perf->pid = spawn_start(spawn);
    close(ends[1]);

    order(perf, "enable\n", cancel_fd);
}

void attached_perf_stop(struct attached_perf *perf, int cancel_fd, struct replies *replies)
{
    if (perf->pid > 0) {
        if (order(perf, "disable\n", cancel_fd)) {
            kill(-perf->pid, SIGINT);
            shutdown(perf->control_fd, SHUT_WR); /* wakes perf if the signal came just before it went to sleep */
            await(perf, cancel_fd, PATIENCE_MS);
        }
        kill(-perf->pid, SIGKILL);
        kill(perf->pid, SIGKILL); /* it may not have made its group yet */
        waitpid(perf->pid, NULL, 0);
    }
    perf->pid = 0;
    replies_add_file(replies, REPLY_PERF_ROWS, perf->rows_fd, PERF_CAPTURE_LIMIT);
    replies_add_file(replies, REPLY_PERF_MESSAGES, perf->messages_fd, 0);
    close(perf->control_fd);
    close(perf->rows_fd);
    close(perf->messages_fd);
}
