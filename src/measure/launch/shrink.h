/* shrink.h: a workload's max-rss starts at the launcher's, most of which is code that it never runs. */
#ifndef BENCHDB_MEASURE_LAUNCH_SHRINK_H
#define BENCHDB_MEASURE_LAUNCH_SHRINK_H

/* Lets go of the pages that files can give back, and forgets the peak so far. */
void shrink_process(void);

#endif
