/* turn.h: one benchdb at a time measures on a CPU, whatever its user and its database.
 *
 * A turn is a lock on one byte for each CPU, in the file that $BENCHDB_LOCK names. It ends with the process. */
#ifndef BENCHDB_EXPERIMENT_TURN_H
#define BENCHDB_EXPERIMENT_TURN_H

#include <sched.h>

#define NO_TURN (-1)

/* Waits, with a message, until no other benchdb measures on these CPUs, or until an interruption. Returns the turn,
 * or NO_TURN where none is needed or can be had. */
int turn_take(const cpu_set_t *cpus);
/* Accepts NO_TURN. */
void turn_end(int turn);

#endif
