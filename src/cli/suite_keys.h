/* suite_keys.h: a suite file's keys, which are the long options. */
#ifndef BENCHDB_CLI_SUITE_KEYS_H
#define BENCHDB_CLI_SUITE_KEYS_H

#include "cli/command.h"
#include "experiment/experiment.h"
#include "plan/suite.h"

struct suite_keys {
    const struct invocation *call;
    const struct suite_file *file;
    struct experiment_settings *settings; /* the command line's, which win */
};

/* Adds to the settings what holds for the whole suite. Their texts then point into the file. */
bool read_suite_settings(const struct suite_keys *keys, struct error *err);
/* The recipe of one of the file's benchmarks, whose texts are borrowed. Release with recipe_free_lists either way. */
bool read_suite_recipe(const struct suite_keys *keys, const struct entry *benchmark, struct recipe *recipe,
                       struct error *err);

#endif
