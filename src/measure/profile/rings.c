#include "measure/profile/rings.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/number.h"
#include "measure/collect/permission.h"
#include "measure/profile/unwinder.h"

#define ADDRESS_RING_BYTES ((size_t)128 << 10)
#define LARGEST_STACK_RING ((size_t)2 << 20)
#define SMALLEST_STACK_RING ((size_t)64 << 10)
#define ADDRESSES_PER_STACK 19.7 /* no whole number, so that the two timers do not keep step */
#define WAIT_MILLISECONDS 20

static int64_t kernel_setting(const char *name, int64_t otherwise)
{
    char *text = read_small_file("/proc/sys/kernel/%s", name);
    int64_t value;
    if (!text || !parse_integer(text, &value))
        value = otherwise;
    free(text);
    return value;
}

static bool cannot_sample(struct error *err)
{
    int cause = errno;
    if (cause != EACCES && cause != EPERM && cause != ENOSYS)
        return error_system(err, "--profile cannot sample: perf_event_open: %s", strerror(cause));
    char *advice = user_mode_advice(permissions_here());
    error_set(err, EXIT_SYSTEM,
              "--profile may not sample here (perf_event_open: %s): %s.\n"
              "Or add --collector valgrind, which counts each function's instructions and needs no privilege.",
              strerror(cause), advice);
    free(advice);
    return false;
}

static int open_event(const struct rings *rings, struct perf_event_attr attr, pid_t pid, int cpu)
{
    attr.size = sizeof attr;
    attr.type = PERF_TYPE_SOFTWARE;
    attr.disabled = attr.exclude_hv = attr.use_clockid = true;
    attr.exclude_kernel = !rings->sees_kernel;
    attr.clockid = CLOCK_MONOTONIC;
    return (int)syscall(SYS_perf_event_open, &attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
}

/* A timer serves one execution only. Its buffer belongs to an event that counts nothing, and so can be kept. */
static int open_owner(const struct rings *rings, int cpu, size_t size)
{
    struct perf_event_attr attr = {
        .config = PERF_COUNT_SW_DUMMY, .watermark = true, .wakeup_watermark = (uint32_t)size / 4};
    return open_event(rings, attr, 0, cpu);
}

static void close_buffers(struct rings *rings)
{
    for (size_t i = 0; i < rings->list.count; i++) {
        const struct ring *ring = &rings->list.items[i];
        if (ring->header != MAP_FAILED)
            munmap(ring->header, ring->size + getpagesize());
        close(ring->owner_fd);
    }
    rings->list.count = 0;
}

static bool open_buffers(struct rings *rings, size_t stack_ring_size, struct error *err)
{
    for (int cpu = 0, cpus = (int)sysconf(_SC_NPROCESSORS_CONF); cpu < cpus; cpu++) {
        for (enum ring_kind kind = 0; kind < (SAMPLED_REGISTERS ? RING_KINDS : RING_STACKS); kind++) {
            struct ring ring = {kind, cpu, .timer_fd = -1,
                                .size = kind == RING_STACKS ? stack_ring_size : ADDRESS_RING_BYTES};
            ring.owner_fd = open_owner(rings, cpu, ring.size);
            if (ring.owner_fd < 0 && errno == ENODEV) /* it is offline */
                continue;
            if (ring.owner_fd < 0)
                return cannot_sample(err);
            ring.header = mmap(NULL, ring.size + getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED, ring.owner_fd, 0);
            *PUSH(rings->list) = ring;
            if (ring.header == MAP_FAILED)
                return error_system(err,
                                    "--profile cannot lock memory for its samples: %s; raise `ulimit -l` or "
                                    "kernel.perf_event_mlock_kb",
                                    strerror(errno));
        }
    }
    rings->stack_bytes = stack_ring_size >= LARGEST_STACK_RING / 2 ? 32 << 10 : 8 << 10;
    return true;
}

bool may_sample(struct error *err)
{
    int probe = open_owner(&(struct rings){0}, -1, 0);
    return probe >= 0 ? close(probe) == 0 : cannot_sample(err);
}

bool rings_open(struct rings *rings, struct error *err)
{
    struct rlimit files; /* there are four for each CPU */
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    *rings = (struct rings){.sees_kernel = true};
    int probe = open_owner(rings, -1, 0);
    rings->sees_kernel = probe >= 0;
    if (probe >= 0)
        close(probe);
    rings->shortest_period = 2000000000 / kernel_setting("perf_event_max_sample_rate", 100000);
    for (size_t size = LARGEST_STACK_RING; size >= SMALLEST_STACK_RING; size /= 2) {
        if (open_buffers(rings, size, err))
            return true;
        close_buffers(rings);
    }
    return false;
}

void rings_close(struct rings *rings)
{
    close_buffers(rings);
    free(rings->list.items);
    free(rings->waits.items);
    buffer_free(&rings->wrapped);
}

bool rings_start(struct rings *rings, pid_t parent, uint64_t period, struct error *err)
{
    struct perf_event_attr timers[RING_KINDS] = {
        [RING_ADDRESSES] = {.sample_period = period, .mmap = true, .comm = true, .comm_exec = true, .task = true},
        [RING_STACKS] = {.sample_period = (uint64_t)((double)period * ADDRESSES_PER_STACK),
                         .sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
                         .sample_regs_user = SAMPLED_REGISTERS,
                         .sample_stack_user = rings->stack_bytes}};
    for (size_t i = 0; i < rings->list.count; i++) {
        struct ring *ring = &rings->list.items[i];
        struct perf_event_attr attr = timers[ring->kind];
        attr.config = PERF_COUNT_SW_CPU_CLOCK;
        attr.sample_type |= PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
        attr.inherit = attr.enable_on_exec = attr.sample_id_all = true;
        ring->timer_fd = open_event(rings, attr, parent, ring->cpu);
        if (ring->timer_fd < 0 || ioctl(ring->timer_fd, PERF_EVENT_IOC_SET_OUTPUT, ring->owner_fd) != 0)
            return cannot_sample(err);
    }
    return true;
}

void rings_stop(struct rings *rings)
{
    for (size_t i = 0; i < rings->list.count; i++) {
        if (rings->list.items[i].timer_fd >= 0)
            close(rings->list.items[i].timer_fd);
        rings->list.items[i].timer_fd = -1;
    }
}

bool rings_wait(struct rings *rings, int stop_fd)
{
    rings->waits.count = 0;
    *PUSH(rings->waits) = (struct pollfd){stop_fd, POLLIN, 0};
    for (size_t i = 0; i < rings->list.count; i++)
        *PUSH(rings->waits) = (struct pollfd){rings->list.items[i].owner_fd, POLLIN, 0};
    poll(rings->waits.items, rings->waits.count, WAIT_MILLISECONDS);
    return !rings->waits.items[0].revents;
}

void rings_drain(struct rings *rings, void (*take)(void *context, enum ring_kind, const struct perf_event_header *),
                 void *context)
{
    for (size_t i = 0; i < rings->list.count; i++) {
        const struct ring *ring = &rings->list.items[i];
        const char *data = (const char *)ring->header + getpagesize();
        uint64_t head = __atomic_load_n(&ring->header->data_head, __ATOMIC_ACQUIRE);
        for (uint64_t tail = ring->header->data_tail; tail < head;) {
            size_t at = tail % ring->size, before_end = ring->size - at;
            const struct perf_event_header *record = (const void *)(data + at);
            size_t size = record->size;
            if (size > before_end) {
                rings->wrapped.length = 0;
                buffer_add(&rings->wrapped, record, before_end);
                buffer_add(&rings->wrapped, data, size - before_end);
                record = (const void *)rings->wrapped.data;
            }
            take(context, ring->kind, record);
            tail += size;
        }
        __atomic_store_n(&ring->header->data_tail, head, __ATOMIC_RELEASE);
    }
}
