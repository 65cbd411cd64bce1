/* state.h: the inside of a session, for the files that implement it. Each calls only those after it:
 * session.c, steps.c, fixtures.c, then scrutiny.c, placement.c, schedule.c, suite.c and launching.c. */
#ifndef BENCHDB_MEASURE_SESSION_STATE_H
#define BENCHDB_MEASURE_SESSION_STATE_H

#include "measure/host/activity.h"
#include "measure/launch/descendants.h"
#include "measure/session/file_watch.h"
#include "measure/session/fingerprint.h"
#include "measure/session/pages.h"
#include "measure/session/recorder.h"
#include "measure/session/resources.h"
#include "measure/session/results_file.h"
#include "measure/session/session.h"
#include "measure/session/together.h"

struct side_state {
    struct recorder recorder;
    bool has_facts;
};

/* A workload, and how it is getting on. */
struct subject {
    struct workload workload;
    struct side_state *side;
    struct benchmark *benchmark;
    struct resources resources;    /* those of the first side's subject serve all sides */
    struct cached_files own_files; /* on the first side: what this benchmark's sides do not all share */
    double seconds;                /* of its latest execution, with its prepare command; 0 before the first */
    int set_aside;                 /* executions that were disturbed, and count as warm-ups */
    struct conduct conduct;        /* with --together */
    bool is_fingerprinted, has_run, is_checked;
    bool has_failed, has_succeeded; /* by its exit code */
    bool needs_reader;              /* it, or another side, does less work when its output is /dev/null */

    /* In a suite. */
    bool has_counted, is_out;       /* an execution counted; it failed */
    bool is_limited, is_unprofiled; /* these and the rest are kept on the first side */
    int64_t round_limit, rounds;    /* how many may be planned, and have been */
};

/* A planned execution. */
struct step {
    struct subject *subject;
    uint32_t number;
    int group_index, repetition, position;
    enum execution_purpose purpose;
};

struct session {
    struct launcher *launcher;
    const struct session_settings *settings;
    const struct side *sides;
    size_t side_count;
    struct plan plan;
    struct collector collector;
    struct scan *scans; /* one for each recipe */
    bool setup_varies;  /* with a parameter */
    struct side_state *side_states;
    ARRAY(struct subject)
    subjects;             /* each side for the first combination of the first recipe, then for the second... */
    int64_t warmup_count; /* of all subjects */

    struct sink *sink;
    struct session_observer observer;
    ARRAY(struct step) steps;
    size_t next_step;
    ARRAY(size_t) orders;    /* of the sides in each round of a suite, whose steps are planned when they are to run */
    struct subject *at_work; /* whose command ran last */
    struct name_set failed;  /* a suite's benchmarks */
    struct error first_failure;
    int64_t planned_rounds;
    int64_t profiled_rounds; /* planned */
    struct sampler *sampler; /* if they are to be sampled */
    struct batch batch;
    int padded_round;                /* the latest that was given a job, */
    uint32_t padding_draw;           /* and what its sides share */
    size_t set_up_first, set_up_end; /* the subjects whose setup has run, and whose cleanup has not */
    bool setup_left_running;
    struct file_watch watch;
    double started, batch_ended; /* steady seconds */
    double round_seconds;
    double flushed; /* when; 0 before the plan is stored */
    bool has_unflushed;
    struct results_stamp results_stamp; /* of the results file that the batch's last execution is to write */
    struct activity activity;
    double own_cpu_at_start; /* of all below the launcher, which takes in a server that the setup starts */
    bool saved;
};

/* fixtures.c: the untimed commands. An interruption is no failure. */
bool set_up(struct session *session, const struct subject *subject, struct error *err);
bool clean_up(struct session *session, struct error *err);
bool run_fixture(struct session *session, const struct subject *subject, const char *command, const char *role,
                 struct error *err);

/* profiling.c: the executions that are sampled, and their profiles. */
bool open_profiling(struct session *session, struct error *err);
/* Executes one job under the sampler. There is no report if an interruption came first. */
bool launch_sampled(struct session *session, const struct step *step, const struct job *job,
                    const struct job_report **report, struct error *err);
void settle_profiles(struct session *session);

/* placement.c: what keeps several sides on equal terms. For one side, a job is added as it is and the rest do nothing.
 */
void prepare_placement(struct session *session); /* of the subjects that have just been set up */
bool has_pages_to_redraw(const struct session *session, const struct subject *subject);
void redraw_pages(const struct session *session, const struct subject *subject);
void add_placed_job(struct session *session, const struct step *step, struct job job);

/* scrutiny.c: fails where a side would not measure what it is meant to. */
bool needs_reader(const struct session *session, const struct subject *subject);
bool has_own_setup(const struct session *session, const struct subject *subject);
bool check_setups_tell_apart(const struct session *session, const struct subject *subject, struct error *err);
/* That its files are `now` as they were after its own setup. */
bool check_setup_was_kept(const struct session *session, const struct subject *subject, const struct fingerprint *now,
                          struct error *err);
bool scrutinise_execution(const struct session *session, const struct step *step, const struct job_report *report,
                          struct error *err);
/* Marks a side that always failed where another never did. */
void compare_exits(struct session *session);
/* `was_first`: the batch was its subject's first execution. */
bool scrutinise_batch(struct session *session, bool was_first, struct error *err);

/* schedule.c: the order of the executions. */
bool is_set_up(const struct session *session, const struct subject *subject);
void plan_warmups(struct session *session);
void plan_suite_steps(struct session *session);
struct execution step_execution(const struct step *step);

/* suite.c */
/* The neighbours of a subject that have its setup and cleanup. */
void find_fixture_group(const struct session *session, size_t index, size_t *first, size_t *end);
int64_t rounds_due(const struct subject *subject, int64_t planned);
/* Takes a subject that failed with this error out of a suite. False if the session cannot go on. */
bool fail_alone(struct session *session, struct subject *subject, struct error *err);

/* launching.c: executes the session's batch, keeping the observer informed. */
void report_progress(void *session);
bool launch_batch(struct session *session, struct error *err);

#endif
