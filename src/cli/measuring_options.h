/* measuring_options.h: the options that run, ab and bisect share, and what they start and stop. */
#ifndef BENCHDB_CLI_MEASURING_OPTIONS_H
#define BENCHDB_CLI_MEASURING_OPTIONS_H

#include "cli/command.h"
#include "experiment/experiment.h"

/* Release with measuring_options_free. */
struct experiment_settings measuring_defaults(void);
void measuring_options_free(struct experiment_settings *settings);

/* --label is each command's own. Follow parse_options with apply_measuring_options. */
struct option_group measuring_option_group(struct experiment_settings *settings);
/* --max-time and --seed. */
struct option_group rounds_option_group(struct experiment_settings *settings);
struct option_group build_option_group(struct experiment_settings *settings);
/* Puts --metric and --threshold into the recipe, so that `compare` judges the stored runs in the same way. */
void adopt_verdict_options(struct experiment_settings *settings);
bool apply_measuring_options(const struct invocation *call, struct experiment_settings *settings, struct error *err);

/* Starts the launcher unless it runs already, and then opens the database. End with stop_experiment either way. */
bool start_experiment(const struct invocation *call, struct experiment *experiment, struct error *err);
/* Copies an interruption to call->signal. */
void stop_experiment(struct invocation *call, struct experiment *experiment);

#endif
