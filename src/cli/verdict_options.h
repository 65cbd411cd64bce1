/* verdict_options.h: the options that say how to judge, and what trips a gate. */
#ifndef BENCHDB_CLI_VERDICT_OPTIONS_H
#define BENCHDB_CLI_VERDICT_OPTIONS_H

#include "cli/command.h"
#include "model/comparison.h"

struct comparison_settings verdict_defaults(void);
/* --metric, --direction and --threshold. */
struct option_group verdict_option_group(struct comparison_settings *settings);

/* --all, for a command that shows one run. */
struct option_group every_metric_option_group(bool *every_metric);

struct gate_options {
    const char *fail_on;
    bool allow_missing, every_metric;
};

/* Follow parse_options with apply_gate_options. */
struct option_group gate_option_group(struct gate_options *options);
bool apply_gate_options(const struct gate_options *options, struct comparison_settings *settings, struct error *err);
/* Sets a bit for each verdict in a list with commas. A NULL list sets none. */
bool parse_fail_on(const char *list, unsigned *fail_on, struct error *err);

#endif
