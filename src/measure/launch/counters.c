#include "measure/launch/counters.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int counter_open(const struct counter_spec *spec, int leader_fd)
{
    struct perf_event_attr attr = spec->attr;
    bool follows = spec->cpu < 0, leads = leader_fd < 0;
    attr.size = sizeof attr;
    /* No PERF_FORMAT_GROUP: such reads fail while the workload's threads start and exit. */
    attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    attr.inherit = follows;
    attr.disabled = leads;
    attr.enable_on_exec = follows && leads;
    attr.pinned &= leads;
    attr.exclusive &= leads;
    return (int)syscall(SYS_perf_event_open, &attr, follows ? 0 : -1, spec->cpu, leader_fd, PERF_FLAG_FD_CLOEXEC);
}

void counters_open(const struct job *job, int *fds)
{
    for (size_t i = 0; i < job->counter_count; i++) {
        const struct counter_spec *spec = &job->counters[i];
        fds[i] = counter_open(spec, spec->leader < 0 ? -1 : fds[spec->leader]);
    }
}

void counters_switch(const struct job *job, const int *fds, bool on)
{
    for (size_t i = 0; i < job->counter_count; i++) {
        if (job->counters[i].cpu >= 0 && job->counters[i].leader < 0)
            ioctl(fds[i], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
    }
}

void counters_read(const struct job *job, const int *fds, struct reading *readings)
{
    for (size_t i = 0; i < job->counter_count; i++) {
        if (read(fds[i], &readings[i], sizeof *readings) != sizeof *readings)
            readings[i] = (struct reading){0};
    }
}

void counters_close(const struct job *job, const int *fds)
{
    for (size_t i = job->counter_count; i-- > 0;)
        close(fds[i]);
}
