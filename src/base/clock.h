/* clock.h: the time, in seconds. */
#ifndef BENCHDB_BASE_CLOCK_H
#define BENCHDB_BASE_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline double unix_seconds(void)
{
    return clock_seconds(CLOCK_REALTIME);
}

static inline double steady_seconds(void)
{
    return clock_seconds(CLOCK_MONOTONIC);
}

#endif
