/* workload.h: one side's command with one combination of parameters filled in: what becomes a benchmark. */
#ifndef BENCHDB_WORKLOAD_H
#define BENCHDB_WORKLOAD_H

#include "measure/launch/job.h"
#include "measure/session/side.h"
#include "plan/parameters.h"
#include "model/sink.h"

struct workload {
    const struct side *side;
    const struct scan *scan;
    size_t combination;
    char *name, *command;
    char *suffix; /* "/key=value" for each parameter, for the names of a harness's benchmarks */
    struct strings argv;
    struct strings variables; /* the side's, and then those of the command's leading words */
    size_t side_variable_count;
    char *input, *setup, *prepare, *cleanup;
    char *path; /* NULL until workload_locate */
};

/* The side's command as the user gave it, placeholders and all. The caller frees it. */
char *side_command(const struct side *side, const struct measure_settings *settings);

/* Fails as bad input. Release with workload_free either way. */
bool workload_make(struct workload *workload, const struct side *side, const struct measure_settings *settings,
                   const struct scan *scan, size_t combination, struct error *err);
void workload_free(struct workload *workload);

/* Looks for the program, which the setup may just have built. */
void workload_locate(struct workload *workload);
/* The executable, its hash and the variables that were given. Locate it first. */
void workload_record_facts(const struct workload *workload, bool shell, struct run *run);
/* Finds or adds the benchmark with this name, and gives it the workload's parameters. */
struct benchmark *workload_benchmark(const struct workload *workload, struct run *run, const char *name);

/* An untimed job for a shell command, which borrows from itself and from the arguments. */
struct shell_job {
    struct job job;
    char *argv[4];
    char *variables[2];
};
void shell_job_make(struct shell_job *shell, const char *command, const struct side *side, bool shown);

#endif
