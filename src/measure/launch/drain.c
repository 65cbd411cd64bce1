#include "measure/launch/drain.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

enum { CAPACITY = 1 << 20, CHUNK = 1 << 14 };
#define REST_SECONDS 0.002

bool drain_open(struct drain *drain, int echo_fd)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    drain->echo_fd = echo_fd;
    drain->read_fd = ends[0];
    drain->write_fd = ends[1];
    fcntl(drain->read_fd, F_SETPIPE_SZ, CAPACITY); /* if refused, the usual size does too */
    return fcntl(drain->read_fd, F_SETFL, O_NONBLOCK) == 0;
}

void drain_reset(struct drain *drain, size_t head_limit)
{
    drain->rests_until = 0;
    drain->total = drain->tail_length = 0;
    drain->head_limit = head_limit;
}

static void keep_tail(struct drain *drain, const char *bytes, size_t length)
{
    size_t fresh = length < sizeof drain->tail ? length : sizeof drain->tail;
    size_t room = sizeof drain->tail - fresh;
    size_t old = drain->tail_length < room ? drain->tail_length : room;
    memmove(drain->tail, drain->tail + drain->tail_length - old, old);
    memcpy(drain->tail + old, bytes + length - fresh, fresh);
    drain->tail_length = old + fresh;
}

void drain_read(struct drain *drain, struct replies *replies)
{
    char chunk[CHUNK];
    size_t before = drain->total;
    ssize_t got;
    while (drain->total - before < CAPACITY && (got = read(drain->read_fd, chunk, sizeof chunk)) > 0) {
        if (drain->total < drain->head_limit)
            replies_add(replies, REPLY_OUTPUT, chunk, got);
        if (drain->echoes)
            drain->echoes = write(drain->echo_fd, chunk, got) == got;
        keep_tail(drain, chunk, got);
        drain->total += got;
        if (got < CHUNK)
            break;
    }
    bool flooded = drain->total - before >= CHUNK;
    drain->rests_until = flooded ? 0 : steady_seconds() + REST_SECONDS;
}
