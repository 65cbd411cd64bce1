/* permission.h: why the kernel refuses a counter, and what to do about it. */
#ifndef BENCHDB_MEASURE_COLLECT_PERMISSION_H
#define BENCHDB_MEASURE_COLLECT_PERMISSION_H

#include <stdbool.h>

struct permissions {
    long paranoid; /* kernel.perf_event_paranoid */
    bool is_root;
    bool is_confined; /* in a container, or under a seccomp filter */
};

struct permissions permissions_here(void);
/* The caller frees it. */
char *permission_advice(struct permissions permissions, bool system_wide);
/* The same where the user mode of one's own processes would have been enough. */
char *user_mode_advice(struct permissions permissions);

#endif
