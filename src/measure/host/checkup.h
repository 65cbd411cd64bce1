/* checkup.h: what this machine can count, what makes it noisy, and what would fix each. */
#ifndef BENCHDB_MEASURE_HOST_CHECKUP_H
#define BENCHDB_MEASURE_HOST_CHECKUP_H

#include "base/memory.h"

enum health { HEALTH_OK, HEALTH_NOTE, HEALTH_WARNING };

struct check {
    const char *name;
    enum health health;
    char *finding;
    char *fix; /* a command where there is one; NULL if there is nothing to do */
};

struct checkup {
    ARRAY(struct check) checks;
};

/* Changes nothing on the machine. Release with checkup_free. */
struct checkup checkup_run(void);
void checkup_free(struct checkup *checkup);

#endif
