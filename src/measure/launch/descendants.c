#include "measure/launch/descendants.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"

size_t visit_children(pid_t pid, void (*visit)(pid_t child, void *context), void *context)
{
    char *list = read_small_file("/proc/%d/task/%d/children", pid, pid);
    size_t count = 0;
    char *at = list;
    for (long child; at && (child = strtol(at, &at, 10)) > 0 && (!*at || *at == ' '); count++)
        visit((pid_t)child, context);
    free(list);
    return count;
}

static void add_time_of_child(pid_t child, void *totals)
{
    add_cpu_time(child, totals);
}

void add_cpu_time(pid_t pid, struct totals *totals)
{
    enum { SYSTEM = 15, WAITED_USER, WAITED_SYSTEM }; /* fields of /proc/PID/stat */
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        totals->cpu += used.tv_sec * 1000000000LL + used.tv_nsec;
    char *stat = read_small_file("/proc/%d/stat", pid);
    char *at = stat ? strrchr(stat, ')') : NULL;
    int64_t tick = 1000000000 / sysconf(_SC_CLK_TCK);
    for (int field = 3; at && field <= WAITED_SYSTEM && (at = strchr(at + 1, ' ')); field++) {
        int64_t time = field >= SYSTEM ? strtoll(at, NULL, 10) * tick : 0;
        totals->cpu += field == SYSTEM ? 0 : time;
        totals->system += field == WAITED_USER ? 0 : time;
    }
    free(stat);
    visit_children(pid, add_time_of_child, totals);
}

double cpu_seconds_below(pid_t pid)
{
    struct totals totals = {0};
    add_cpu_time(pid, &totals);
    return (double)totals.cpu / 1e9;
}

static void kill_child(pid_t child, void *unused)
{
    (void)unused;
    if (waitpid(child, NULL, WNOHANG) == 0 && kill(child, SIGKILL) == 0) /* the list may be cut short mid-number */
        waitpid(child, NULL, 0);
}

void kill_descendants(void)
{
    /* Each pass orphans the next generation to us. The bound is for children that may not be killed. */
    for (int pass = 0; pass < 1000 && visit_children(getpid(), kill_child, NULL); pass++)
        continue;
}

void exit_with_descendants(void)
{
    kill_descendants();
    _exit(EXIT_SYSTEM);
}
