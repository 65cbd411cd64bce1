#include "experiment/turn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/files.h"
#include "measure/launch/launcher.h"
#include "output/notice.h"

#define SHARED_LOCK "/tmp/benchdb.lock" /* not under $TMPDIR, which differs from user to user */
#define RETRY_MILLISECONDS 200

/* In /tmp, O_CREAT is refused for a file that another user owns, so it is used only to make the file. */
static int open_lock(const char *path)
{
    const int flags = O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY;
    mode_t mask = umask(0);
    int fd = open(path, flags | O_CREAT | O_EXCL, 0666);
    umask(mask);
    return fd < 0 && errno == EEXIST ? open(path, flags) : fd;
}

static bool is_ancestor(pid_t other)
{
    long pid = getppid();
    while (pid > 0 && pid != other) {
        char *status = read_small_file("/proc/%ld/status", pid), *parent = status ? strstr(status, "\nPPid:") : NULL;
        pid = parent ? strtol(parent + strlen("\nPPid:"), NULL, 10) : 0;
        free(status);
    }
    return pid > 0;
}

/* All or none, so that nobody waits while holding a part. Returns 0, or errno and who is in the way. */
static int try_lock(int fd, const cpu_set_t *cpus, pid_t *holder)
{
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        struct flock byte = {.l_type = F_WRLCK, .l_start = cpu, .l_len = 1};
        if (!CPU_ISSET(cpu, cpus) || fcntl(fd, F_SETLK, &byte) == 0)
            continue;
        int cause = errno;
        fcntl(fd, F_GETLK, &byte);
        *holder = byte.l_pid;
        fcntl(fd, F_SETLK, &(struct flock){.l_type = F_UNLCK});
        return cause;
    }
    return 0;
}

/* A benchdb that another one measures, or runs as a fixture, shares that one's turn. */
static int wait_for_lock(int fd, const cpu_set_t *cpus)
{
    pid_t holder = 0, announced = -1;
    int cause;
    while ((cause = try_lock(fd, cpus, &holder)) == EAGAIN) {
        if (launcher_interruption() || (holder != announced && is_ancestor(holder)))
            return 0;
        if (announced < 0)
            notice("waiting for another benchdb (process %d) to finish measuring on the same CPUs; BENCHDB_LOCK=off "
                   "does not wait",
                   (int)holder);
        announced = holder;
        poll(NULL, 0, RETRY_MILLISECONDS);
    }
    return cause;
}

int turn_take(const cpu_set_t *cpus)
{
    const char *path = getenv("BENCHDB_LOCK");
    if (!path || !*path)
        path = SHARED_LOCK;
    if (same_text(path, "off") || getenv("BENCHDB_FD"))
        return NO_TURN;
    errno = EBUSY;
    int fd = is_database_file(path) ? NO_TURN : open_lock(path);
    int cause = fd < 0 ? errno : wait_for_lock(fd, cpus);
    if (cause)
        notice("cannot lock %s (%s), so another benchdb may measure at the same time; BENCHDB_LOCK names another file",
               path, strerror(cause));
    return fd;
}

void turn_end(int turn)
{
    if (turn != NO_TURN)
        close(turn);
}
