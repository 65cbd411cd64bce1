/* serve.h: the life of the launcher process. */
#ifndef BENCHDB_MEASURE_LAUNCH_SERVE_H
#define BENCHDB_MEASURE_LAUNCH_SERVE_H

/* Executes batches until told to quit, or until the other end of the control socket is gone. */
_Noreturn void serve_jobs(int control_fd, int jobs_fd, int replies_fd);

#endif
