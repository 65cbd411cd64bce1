/* workload.h: one side's recipe with one combination of parameters filled in: what becomes a benchmark. */
#ifndef BENCHDB_MEASURE_SESSION_WORKLOAD_H
#define BENCHDB_MEASURE_SESSION_WORKLOAD_H

#include "measure/launch/job.h"
#include "measure/session/side.h"
#include "plan/parameters.h"

struct workload {
    const struct side *side;
    const struct scan *scan;
    size_t combination;
    struct recipe recipe; /* its name spells out the parameters */
    bool has_given_name;
    struct strings argv;
    struct strings wrapped;   /* argv after the collector's wrapper; empty without one, or without a program */
    struct strings variables; /* the side's, and then the recipe's */
    cpu_set_t cpus;
    char *path; /* NULL until workload_locate */
};

/* The command as the user gave it, placeholders and all. The caller frees it. */
char *recipe_command(const struct recipe *recipe);
/* Whether a parameter's "{name}" changes what is measured. */
bool recipe_uses(const struct recipe *recipe, const char *placeholder);

/* Fails as bad input. Release with workload_free either way. */
bool workload_make(struct workload *workload, const struct side *side, const struct recipe *recipe,
                   const struct scan *scan, size_t combination, struct error *err);
void workload_free(struct workload *workload);
/* The stored name of a recipe of a suite, whose parameters have one value each. The caller frees it. */
char *recipe_full_name(const struct recipe *recipe);

/* Where a program is for this workload; empty if there is none. The caller frees it. */
char *workload_find_program(const struct workload *workload, const char *name);
/* Looks for its own program and input, which the setup may just have made. */
void workload_locate(struct workload *workload, const struct strings *wrapper);
/* Adds its process to a run. */
struct benchmark *workload_benchmark(const struct workload *workload, struct run *run);

/* An untimed job for a shell command, which borrows from itself and from the arguments. */
struct shell_job {
    struct job job;
    char *argv[4];
    char *variables[2];
};

void shell_job_make(struct shell_job *shell, const char *command, const struct side *side, bool shown);

#endif
