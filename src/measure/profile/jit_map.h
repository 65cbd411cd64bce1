/* jit_map.h: /tmp/perf-PID.map, where a runtime names the code that it has generated. */
#ifndef BENCHDB_MEASURE_PROFILE_JIT_MAP_H
#define BENCHDB_MEASURE_PROFILE_JIT_MAP_H

#include <stdio.h>
#include <sys/types.h>

#include "measure/profile/symbols.h"

/* Start from {0}; release with jit_map_free. */
struct jit_map {
    struct symbols symbols;
    off_t read_to;
};

/* Takes in the whole lines from here on. */
void jit_map_read(struct jit_map *map, FILE *in);
/* Reads what has been added to the file. One from before `since`, in Unix seconds, is another process's. */
void jit_map_update(struct jit_map *map, pid_t pid, double since);
void jit_map_free(struct jit_map *map);

#endif
