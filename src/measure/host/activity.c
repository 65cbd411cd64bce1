#include "measure/host/activity.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"

#define ENOUGH_TICKS_SECONDS 0.2

struct activity activity_now(void)
{
    enum { IDLE = 3, WAITING_FOR_IO, FIELDS = 8 }; /* of the first line of /proc/stat */
    struct activity now = {.time = steady_seconds(), .busy_seconds = -clock_seconds(CLOCK_PROCESS_CPUTIME_ID)};
    char *stat = read_small_file("/proc/stat"), *load = read_small_file("/proc/loadavg");
    char *at = stat ? strchr(stat, ' ') : NULL;
    for (int field = 0; at && field < FIELDS; field++) {
        double ticks = strtod(at, &at);
        if (field != IDLE && field != WAITING_FOR_IO)
            now.busy_seconds += ticks / (double)sysconf(_SC_CLK_TCK);
    }
    at = load;
    for (int field = 0; at && field < 4; field++)
        now.runnable = (long)strtod(at, &at) - 1;
    free(stat);
    free(load);
    return now;
}

double activity_share_since(const struct activity *start, double own_seconds)
{
    struct activity end = activity_now();
    double cpus = (double)sysconf(_SC_NPROCESSORS_ONLN), seconds = end.time - start->time;
    if (seconds >= ENOUGH_TICKS_SECONDS)
        return fmin(1, fmax(0, (end.busy_seconds - start->busy_seconds - own_seconds) / seconds / cpus));
    /* Two glimpses only prove a machine that is more than full: one of the threads may be the launcher. */
    return fmin((double)start->runnable, (double)end.runnable) > cpus ? 1 : 0;
}
