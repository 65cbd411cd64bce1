/* history_options.h: the options that `history`, `changes` and `report` share. */
#ifndef BENCHDB_CLI_HISTORY_OPTIONS_H
#define BENCHDB_CLI_HISTORY_OPTIONS_H

#include "cli/command.h"
#include "experiment/histories.h"

/* Sets the defaults and parses these options beside the command's own. The operand, if any, is the benchmark. The
 * command frees the filter's tags. */
bool parse_history_options(struct invocation *call, struct history_request *options, struct option_group own,
                           struct error *err);

#endif
