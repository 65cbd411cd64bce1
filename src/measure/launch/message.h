/* message.h: the lines that a workload sends to $BENCHDB_FD: "phase NAME" and "metric NAME VALUE [UNIT]". */
#ifndef BENCHDB_MEASURE_LAUNCH_MESSAGE_H
#define BENCHDB_MEASURE_LAUNCH_MESSAGE_H

#include <stdbool.h>

#define MESSAGE_LIMIT 1024 /* bytes in a line */

struct message {
    enum { MESSAGE_PHASE, MESSAGE_METRIC } kind;
    char name[MESSAGE_LIMIT + 1];
    char unit[MESSAGE_LIMIT + 1]; /* as sent; may be empty */
    double value;
};

/* Whether the sender expects an answer, even if the rest of the line is bad. */
bool message_starts_phase(const char *line);
/* NULL, or what is wrong with the line, as a constant text. */
const char *message_parse(const char *line, struct message *message);

#endif
