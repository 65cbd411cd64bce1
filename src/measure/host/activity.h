/* activity.h: how busy other programs keep the machine. The load average is too slow to say, and counts our own work.
 */
#ifndef BENCHDB_MEASURE_HOST_ACTIVITY_H
#define BENCHDB_MEASURE_HOST_ACTIVITY_H

#define BUSY_SHARE 0.6 /* of all CPUs, used by others: above this, a host is busy */

struct activity {
    double time;         /* steady seconds */
    double busy_seconds; /* of all CPUs together, less this process's own */
    long runnable;       /* other threads, at this instant */
};

struct activity activity_now(void);
/* The share of all CPUs that others used since `start`, when workloads used `own_seconds` of them. */
double activity_share_since(const struct activity *start, double own_seconds);

#endif
