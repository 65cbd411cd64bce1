/* replay.h: what a session does for a side that repeats stored processes. */
#ifndef BENCHDB_MEASURE_SESSION_REPLAY_H
#define BENCHDB_MEASURE_SESSION_REPLAY_H

#include "measure/session/side.h"

/* Whether the setup of the side's recipe differs from the first one's because of a parameter. */
bool replayed_setup_varies(const struct side *side, size_t index);
/* Gives a new process, and its run, the original's command and parameters in place of those that stand in for them. */
void name_as_original(struct benchmark *process, const struct side *side, size_t index);
/* Fails as bad input unless `now` has all the original's files, and no other code. */
bool check_replayed_files(const struct benchmark *original, const struct fingerprint *now, struct error *err);

#endif
