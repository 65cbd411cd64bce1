/* processes.h: what code each living process of a workload has mapped where. */
#ifndef BENCHDB_MEASURE_PROFILE_PROCESSES_H
#define BENCHDB_MEASURE_PROFILE_PROCESSES_H

#include "measure/profile/jit_map.h"
#include "measure/profile/objects.h"

struct mapping {
    uint64_t start, end, offset;
    struct object *object; /* NULL for generated code */
};

struct process {
    pid_t pid;
    int threads;
    const struct object *program;
    ARRAY(struct mapping) mappings; /* a later one covers an earlier */
    struct jit_map jit;
    unsigned jit_read_in; /* the batch of records for which that was last brought up to date */
};

/* Start from {0}. A pointer to a process is good until the next call that takes the list. */
struct processes {
    ARRAY(struct process) list;
};

/* Finds or adds it. */
struct process *processes_get(struct processes *processes, pid_t pid);
/* A new thread has its parent's pid. */
void processes_fork(struct processes *processes, pid_t parent, pid_t pid);
void processes_exec(struct processes *processes, pid_t pid);
void processes_end_thread(struct processes *processes, pid_t pid);
void processes_free(struct processes *processes);

void process_map(struct process *process, struct mapping mapping);
/* NULL if there is no code at the address. */
const struct mapping *process_mapping(const struct process *process, uint64_t address);
/* The made-up address of code in a file. Any other value stays as it is. */
uint64_t process_translate(const struct process *process, struct objects *objects, uint64_t address);

#endif
