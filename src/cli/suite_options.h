/* suite_options.h: --suite and --only, and the way from them to a list of recipes. */
#ifndef BENCHDB_CLI_SUITE_OPTIONS_H
#define BENCHDB_CLI_SUITE_OPTIONS_H

#include "cli/command.h"
#include "experiment/experiment.h"
#include "plan/suite.h"

/* Start from {0}; release with suite_free. */
struct suite {
    const char *path;
    struct strings only;

    /* Filled by choose_workloads, unless a command was given. */
    struct suite_file file;
    char *real_path;
    ARRAY(struct recipe) recipes; /* one for each combination of parameters */
    struct name_set texts;        /* that they point to */
};

struct option_group suite_option_group(struct suite *suite);
/* The file that was named, or else the work tree's, whether it exists or not. The caller frees it. */
char *suite_path(const struct suite *suite);

enum workloads { ONE_COMMAND, SUITE_IN_PLACE, SUITE_AT_REVISIONS };

/* Follows parse_options, and precedes the launcher. For a suite it reads the file, adds to the
 * settings, and makes the file's folder the current one. */
bool choose_workloads(struct invocation *call, enum workloads workloads, struct suite *suite,
                      struct experiment_settings *settings, struct error *err);
/* The suite's recipes or, if there are none, this one. */
struct side suite_or_command(const struct suite *suite, const struct recipe *command);
void suite_free(struct suite *suite);

#endif
