/* settings.h: what to measure, and how. */
#ifndef BENCHDB_SETTINGS_H
#define BENCHDB_SETTINGS_H

#include "base/names.h"
#include "git/git.h"

enum collector_choice { COLLECTOR_AUTO, COLLECTOR_NATIVE, COLLECTOR_PERF };

/* All may stay 0. The settings and what they point to must outlive the session. */
struct measure_settings {
    struct strings events; /* joined with commas; none means the default */
    bool energy, system_wide;
    int64_t group_size;
    enum collector_choice collector;
    int64_t warmups;
    double timeout;
    const char *cpus;
    bool shell;
    const char *input;
    const char *setup, *prepare, *cleanup; /* shell commands */
    bool show_output, read_output, ignore_failure;
    struct strings parameters; /* "threads=1,2,4" or "size=1..8" */
    const char *name, *machine;
};

/* Must outlive the session too. Only the command is required. */
struct side {
    const char *line;            /* split as a shell would, or handed to one if the settings say so */
    const struct strings *words; /* or else the words themselves */
    const char *name;            /* of its benchmark; else the settings' name, else the command line */
    const char *label;
    const char *folder;          /* where it and its setup, prepare and cleanup run */
    const char *variable;        /* one more NAME=value for them, not recorded */
    const struct git_facts *git; /* else those of the current folder */
};

#endif
