/* experiment.h: what run, ab and bisect share: their settings, the check of a plan, and a session's way into the file.
 */
#ifndef BENCHDB_EXPERIMENT_EXPERIMENT_H
#define BENCHDB_EXPERIMENT_EXPERIMENT_H

#include "measure/session/session.h"
#include "model/comparison.h"
#include "output/progress.h"
#include "output/style.h"
#include "store/store.h"

#define NO_SEED (-1)

struct experiment_settings {
    struct recipe recipe; /* without a command */
    struct session_settings session;
    int64_t repetitions; /* -r; 0 if not given */
    double duration;     /* --for; 0 if not given */
    bool dry_run;
    enum format format;

    /* Where there are several sides. */
    struct comparison_settings verdict;
    double max_time; /* NaN if not given */
    int64_t seed;
    const char *build;
};

struct experiment {
    const struct experiment_settings *settings;
    struct launcher *launcher;
    struct store *store;
};

/* How many rounds are planned before anything is known. */
int64_t first_rounds(const struct experiment_settings *settings, size_t side_count);
/* Refuses a plan that is too large, and for a dry run prints it. */
bool check_plan(const struct session *session, const struct experiment_settings *settings, struct error *err);
/* Finds the faults of the settings and the commands, so that none waits until after a long build. */
bool check_sides(const struct experiment_settings *settings, const struct side *sides, size_t count, struct error *err);

/* A session that is being stored. It must stay where it is until recording_finish. */
struct recording {
    struct session *session;
    struct sink *sink;
    struct progress progress;
    const struct experiment_settings *settings;
    int turn;
};

/* Waits its turn, and begins the session in a new measuring sink, with a progress line. The session stays the caller's.
 */
void recording_begin(struct recording *recording, struct session *session, const struct experiment *experiment);
/* Adds the profiled rounds, if they were asked for, and calls session_finish. Rescues the measurements if they could
 * not be stored. The runs can still be read afterwards: release the sink with sink_free. */
bool recording_finish(struct recording *recording, bool ok, struct error *err);

/* Records an open session of one side. */
bool measure_alone(const struct experiment *experiment, struct session *session, int64_t *run_id, struct error *err);

#endif
