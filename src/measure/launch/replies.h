/* replies.h: the launcher's side of the reply file. It holds back little, to keep the launcher small. */
#ifndef BENCHDB_MEASURE_LAUNCH_REPLIES_H
#define BENCHDB_MEASURE_LAUNCH_REPLIES_H

#include <sys/types.h>

#include "measure/launch/job.h"

struct replies {
    int fd;
    struct buffer pending;
};

void replies_add(struct replies *replies, enum reply_kind kind, const void *bytes, size_t length);
/* Adds what a seekable file holds, stopping soon after `limit` bytes. */
void replies_add_file(struct replies *replies, enum reply_kind kind, int fd, size_t limit);
/* If it cannot write, the launcher ends, and benchdb reports that. */
void replies_flush(struct replies *replies);
/* Forgets what was added since the mark was made. */
off_t replies_mark(struct replies *replies);
void replies_take_back(struct replies *replies, off_t mark);

#endif
