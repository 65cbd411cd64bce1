/* session.h: measures one or more commands, its sides, into a sink: a run for each side.
 *
 *     session_open, session_begin, then session_plan_round and session_execute as often as needed,
 *     session_finish, session_free.
 *
 * A round is one repetition: for each recipe, each combination of its parameters and each event group, every side once.
 */
#ifndef BENCHDB_MEASURE_SESSION_SESSION_H
#define BENCHDB_MEASURE_SESSION_SESSION_H

#include <sched.h>

#include "measure/launch/launcher.h"
#include "measure/session/side.h"
#include "model/sink.h"
#include "plan/plan.h"

struct session_progress {
    size_t done, planned; /* executions, warm-ups included */
    double elapsed;
    double seconds_left; /* for what is planned; NaN until known */
};

/* Called between executions a few times a second, and once a second during a long one. */
struct session_observer {
    void (*on_progress)(void *context, const struct session_progress *progress);
    void *context;
};

struct session;

/* Checks the settings, the commands and the events. Runs no workload and stores nothing. NULL on failure. */
struct session *session_open(struct launcher *launcher, const struct session_settings *settings,
                             const struct side *sides, size_t side_count, struct error *err);
/* Accepts NULL. */
void session_free(struct session *session);
/* The most rounds that the limit on executions allows, and the error for asking for more. */
int64_t session_max_rounds(const struct session *session);
bool session_check_rounds(const struct session *session, int64_t rounds, struct error *err);
/* The name that its runs will have for this machine. The caller frees it. */
char *session_machine(const struct session *session);
/* The CPUs on which another program would disturb it. */
cpu_set_t session_cpus(const struct session *session);

/* In place of session_begin: describes the executions of the warm-ups and of that many rounds, sides in order. */
void session_preview(const struct session *session, int64_t rounds,
                     void (*visit)(void *context, const struct planned_execution *execution), void *context);

/* Begins the runs and plans the warm-ups. Several sides get a pairing_uuid, their pairing_side and the source "ab".
 * Nothing is written before session_execute, so add facts and the like after this. The sink must outlive the session.
 */
void session_begin(struct session *session, struct sink *sink, struct session_observer observer);
size_t session_side_count(const struct session *session);
struct run *session_run(const struct session *session, size_t side);
/* The sides' processes correspond, index by index. */
size_t session_process_count(const struct session *session);
const struct benchmark *session_process(const struct session *session, size_t side, size_t index);

/* Adds a round to the plan. `order` holds each side's index once; NULL is the order in which they were given. */
void session_plan_round(struct session *session, const size_t *order);
/* Adds one more execution of every process, to be profiled. These follow the timed rounds, and count as none. */
void session_plan_profiled_round(struct session *session, const size_t *order);
/* Executes all that is planned; the first call stores the plan and runs the setup and the warm-ups. Flushes the sink
 * about once a second. Fails with EXIT_WORKLOAD when a workload does. An interruption returns early and is no failure:
 * ask launcher_interruption. */
bool session_execute(struct session *session, struct error *err);
/* Whole rounds executed so far, and the seconds that they took. */
int64_t session_rounds(const struct session *session);
double session_seconds(const struct session *session);

/* In a suite, each process goes its own way. One that fails is left out from then on, and the session fails only when a
 * side has none left. One that the first of several sides cannot run at all is new, which is no failure. */
bool session_is_suite(const struct session *session);
/* Keeps a process out of the planned rounds after this one, until it is called again. */
void session_limit_rounds(struct session *session, size_t process, int64_t rounds);
void session_set_profiled(struct session *session, size_t process, bool is_profiled);
bool session_is_profiled(const struct session *session, size_t process);
/* Whether the first side and another still run it. */
bool session_can_compare(const struct session *session, size_t process);
/* Fails with EXIT_WORKLOAD if any process has. */
bool session_check_benchmarks(const struct session *session, struct error *err);
/* Whether the sides run together, and every benchmark has shown that it can get no verdict in that way. */
bool session_is_hopeless(const struct session *session);

/* Settles the runs' states, finishes the sink and runs the cleanup. `ok` is how it went so far: if false, the result
 * is false and err keeps its message, unless saving fails too. */
bool session_finish(struct session *session, bool ok, struct error *err);
/* Whether session_finish got everything into the sink's file. */
bool session_was_saved(const struct session *session);

#endif
