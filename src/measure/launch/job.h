/* job.h: what benchdb asks of the launcher, and what comes back.
 *
 * Jobs and replies travel in batches, through two files in memory, so that benchdb sleeps while workloads run. The
 * control socket carries single bytes: one of enum control, or the number of a signal to pass on. */
#ifndef BENCHDB_MEASURE_LAUNCH_JOB_H
#define BENCHDB_MEASURE_LAUNCH_JOB_H

#include <linux/perf_event.h>
#include <sched.h>
#include <stdint.h>

#include "base/buffer.h"

#define BATCH_SECONDS 0.1 /* the launcher starts no further execution of a batch after this long */
#define CHANNEL_FD 7      /* $BENCHDB_FD; a POSIX shell can only name 0 to 9 */
#define CHANNEL_FD_TEXT "7"
#define OUTPUT_LIMIT ((size_t)256 << 20)
#define CHANNEL_LIMIT ((size_t)64 << 20)

enum control { CONTROL_RUN = 100, CONTROL_DONE, CONTROL_QUIT, CONTROL_SUSPEND, CONTROL_RESUME };

struct counter_spec {
    struct perf_event_attr attr;
    int cpu;    /* -1 follows the workload */
    int leader; /* the index of an earlier spec, or -1 */
};

enum job_output {
    OUTPUT_DISCARD,
    OUTPUT_DRAIN,  /* through a pipe, keeping nothing */
    OUTPUT_SAMPLE, /* keep its beginning */
    OUTPUT_KEEP,
    OUTPUT_AS_STDERR,
};

struct job {
    const char *path;           /* "" if the program was not found */
    const char *folder, *input; /* NULL or "" for the current folder and /dev/null */
    const char *scratch;        /* a template for mkdtemp that argv mentions, or NULL or ""; see scratch.h */
    char *const *argv;          /* each list ends with NULL; a NULL list is empty */
    char *const *variables;     /* NAME=value, on top of the inherited environment */
    char *const *perf_argv;     /* a perf stat to attach, lacking only its target; its first word is a path */
    const struct counter_spec *counters;
    size_t counter_count;
    double timeout;
    cpu_set_t cpus;
    bool pinned;
    bool timed;       /* gets the channel, and may be the last of its batch */
    bool system_wide; /* perf needs no target */
    bool shown;       /* what is not kept goes to benchdb's own stdout and stderr */
    bool accepts_any_exit;
    bool ends_leftovers; /* of all earlier jobs, before it starts */
    bool in_company;     /* runs at the same moment as the rest of its batch; see company.h */
    enum job_output output;
};

/* An encoded job starts with its size, as a size_t. */
void job_encode(const struct job *job, struct buffer *out);
/* The job points into `bytes` and into `lists`, which is reused from call to call. */
struct job job_decode(char *bytes, struct buffer *lists);

struct reading {
    uint64_t value, enabled, running;
};

/* The totals at one moment of an execution, in nanoseconds from its start. */
struct totals {
    int64_t wall;
    int64_t resumed; /* when the workload was told to go on */
    int64_t cpu, system;
    struct reading readings[]; /* one for each counter of the job */
};

enum job_end {
    JOB_EXITED,
    JOB_KILLED,
    JOB_TIMED_OUT,
    JOB_INTERRUPTED,
    JOB_NOT_STARTED,
    JOB_NO_INPUT,
    JOB_NO_RESOURCES,
};

struct job_result {
    enum job_end end;
    int code;       /* the exit code, the signal, or for the last three errno */
    bool disturbed; /* by Ctrl-Z, or by sampling a large output: its numbers should not count */
    bool channel_overflowed;
    bool left_running; /* a process; of a timed job, one that was waited for in vain */
    double time;       /* Unix seconds */
    double seconds;    /* all that the job took, with starting perf and the like */
    int64_t max_rss, disk_read, disk_written;
    int64_t peak_memory, suspected_memory;    /* see peak_memory.h */
    double waiting_seconds, parallel_seconds; /* in company: with none of its threads runnable, and with several */
};

static inline bool job_succeeded(const struct job *job, const struct job_result *result)
{
    return result->end == JOB_EXITED && (result->code == 0 || job->accepts_any_exit);
}

/* A job's replies end with its totals and its result. */
enum reply_kind {
    REPLY_OUTPUT,
    REPLY_STDERR,
    REPLY_PERF_ROWS,
    REPLY_PERF_MESSAGES,
    REPLY_FILES, /* of the scratch folder: a name and then a content, each with a NUL */
    REPLY_TOTALS,
    REPLY_LINE, /* from the channel, with its NUL; a phase line follows its totals */
    REPLY_RESULT,
};

/* Followed by its bytes, padded. */
struct reply {
    uint32_t kind, length;
};

static inline size_t padded(size_t length)
{
    return (length + 7) & ~(size_t)7;
}

#endif
