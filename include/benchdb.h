/* benchdb.h: marks phases and reports numbers from inside a program that benchdb measures. C or C++, nothing to link.
 * Outside benchdb both calls do nothing. Neither changes errno.
 *
 *     benchdb_phase("parse");
 *     ...
 *     benchdb_phase("solve");
 *     ...
 *     benchdb_metric("nodes", nodes, "");
 */
#ifndef BENCHDB_H
#define BENCHDB_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

/* Sends one line, with a line break in it made a space, and waits for the answer if asked to. */
static inline void benchdb_send_(char *line, int wait)
{
    const char *variable = getenv("BENCHDB_FD");
    size_t length = strlen(line), i;
    char answer;
    long sent;
    int fd;
    if (!variable || !*variable)
        return;
    fd = atoi(variable);
    for (i = 0; i < length; i++) {
        if (line[i] == '\n')
            line[i] = ' ';
    }
    line[length] = '\n';
    do
        sent = send(fd, line, length + 1, MSG_NOSIGNAL);
    while (sent < 0 && errno == EINTR);
    while (wait && sent > 0 && recv(fd, &answer, 1, 0) < 0 && errno == EINTR)
        continue;
}

/* Ends the current phase and starts another, which is stored as the benchmark BENCHMARK/name. Phases are the whole
 * program's, so call it from one thread at a time. */
static inline void benchdb_phase(const char *name)
{
    int saved_errno = errno;
    char line[1100];
    snprintf(line, sizeof line, "phase %s", name);
    benchdb_send_(line, 1);
    errno = saved_errno;
}

/* Records a number, in the current phase if there is one. The name is one word. The unit may be NULL or empty; "ms",
 * "MiB", "ops/s" and the like are understood. */
static inline void benchdb_metric(const char *name, double value, const char *unit)
{
    int saved_errno = errno;
    char number[40], line[1100], *comma;
    snprintf(number, sizeof number, "%.17g", value);
    comma = strchr(number, ','); /* the program's locale may have a decimal comma */
    if (comma)
        *comma = '.';
    snprintf(line, sizeof line, "metric %s %s %s", name, number, unit ? unit : "");
    benchdb_send_(line, 0);
    errno = saved_errno;
}

#endif
