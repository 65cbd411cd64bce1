/* rings.h: the kernel's side of sampling: timers that follow a workload, and the buffers that they write to.
 *
 * A function's own time takes many samples, each only an address. Its callers take a copy of the stack, which is a
 * thousand times as large, so a second and slower timer makes those, into buffers where losing some does no harm. */
#ifndef BENCHDB_MEASURE_PROFILE_RINGS_H
#define BENCHDB_MEASURE_PROFILE_RINGS_H

#include <linux/perf_event.h>
#include <poll.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/memory.h"

enum ring_kind { RING_ADDRESSES, RING_STACKS, RING_KINDS };

struct ring {
    enum ring_kind kind;
    int cpu;
    int owner_fd, timer_fd;
    struct perf_event_mmap_page *header;
    size_t size;
};

struct rings {
    ARRAY(struct ring) list;
    ARRAY(struct pollfd) waits;
    bool sees_kernel;
    uint32_t stack_bytes;
    uint64_t shortest_period; /* in nanoseconds; the kernel would throttle a faster timer */
    struct buffer wrapped;
};

/* Every sample starts so. One from RING_STACKS goes on with the user's registers and stack. */
struct sample_record {
    struct perf_event_header header;
    uint64_t address;
    uint32_t pid, tid;
    uint64_t time; /* CLOCK_MONOTONIC; every other record ends with it */
    uint64_t rest[];
};

/* If not, the error says what to do. */
bool may_sample(struct error *err);
/* Release with rings_close either way. */
bool rings_open(struct rings *rings, struct error *err);
void rings_close(struct rings *rings);

/* Samples the next program that a child of `parent` executes, and its descendants, every `period` nanoseconds of CPU
 * time. Follow with rings_stop either way. */
bool rings_start(struct rings *rings, pid_t parent, uint64_t period, struct error *err);
void rings_stop(struct rings *rings);

/* Waits a moment, or until a buffer is filling up. False once `stop_fd` is readable. */
bool rings_wait(struct rings *rings, int stop_fd);
/* Empties the buffers. The records are in order only within each. */
void rings_drain(struct rings *rings, void (*take)(void *context, enum ring_kind, const struct perf_event_header *),
                 void *context);

#endif
