/* measuring.h: what run, ab and bisect share: their options, and a session's way into the database. */
#ifndef BENCHDB_MEASURING_H
#define BENCHDB_MEASURING_H

#include "cli/command.h"
#include "output/progress.h"
#include "measure/session/session.h"
#include "store/store.h"

/* Start from {0}; release with measuring_options_free. --label is each command's own. */
struct measuring_options {
    struct measure_settings settings;
    int64_t repetitions; /* -r; 0 if not given */
    double duration;     /* --for; 0 if not given */
    bool dry_run;
    struct strings tags;
};

struct option_group measuring_option_group(struct measuring_options *options);
void measuring_options_free(struct measuring_options *options);

/* For --dry-run: prints the executions of that many rounds. Takes a session that was opened with a NULL launcher. */
bool print_plan(const struct session *session, int64_t rounds, enum format format, struct error *err);

/* A session that is being stored. */
struct recording {
    struct session *session;
    struct sink *sink;
    struct progress progress;
};

/* Begins the session in a new measuring sink, with the tags (check them first) and a progress line. The recording must
 * stay where it is until recording_finish. The session stays the caller's. */
void recording_begin(struct recording *recording, struct session *session, struct store *store,
                     const struct measuring_options *options);
/* session_finish, after clearing the progress line. Rescues the measurements if they could not be stored. Copies an
 * interruption to call->signal. The sink can still be read afterwards: release it with sink_free. */
bool recording_finish(struct recording *recording, struct invocation *call, bool ok, struct error *err);

#endif
