/* scratch.h: a folder that lasts for one job, for the files that a wrapper such as valgrind writes. */
#ifndef BENCHDB_MEASURE_LAUNCH_SCRATCH_H
#define BENCHDB_MEASURE_LAUNCH_SCRATCH_H

#include "measure/launch/replies.h"

struct scratch {
    char *path; /* NULL if the job has none */
    int folder_fd, watch_fd;
    int64_t serial;
};

/* Makes the folder, if the job asks for one, and puts its name into the job's arguments. Sets errno on failure. */
bool scratch_open(struct scratch *scratch, const struct job *job);
/* Call when watch_fd is readable. Gives each new file a name of its own, since a process that calls exec would write
 * over the files that carry its id. */
void scratch_keep_new_files(struct scratch *scratch);
/* Removes the folder. Its files become replies, unless `replies` is NULL. */
void scratch_close(struct scratch *scratch, struct replies *replies);

#endif
