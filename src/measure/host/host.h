/* host.h: what this machine is. Its name and facts explain a difference between two runs later. */
#ifndef BENCHDB_MEASURE_HOST_HOST_H
#define BENCHDB_MEASURE_HOST_HOST_H

#include "model/sink.h"

/* NULL means that the machine does not say. */
struct host {
    char *cpu, *cpu_count, *architecture, *virtualisation, *kernel, *hostname;
    char *governor, *turbo; /* turbo is "on" or "off" */
    char *load;
};

/* Release with host_free. */
struct host host_read(void);
void host_free(struct host *host);

/* `given` if not NULL, else $BENCHDB_MACHINE, else `otherwise`. */
const char *chosen_machine_name(const char *given, const char *otherwise);
/* The chosen name, or else the CPU model, count and virtualisation. The caller frees it. */
char *host_machine_name(const struct host *host, const char *given);
void host_record_facts(const struct host *host, struct run *run);

#endif
