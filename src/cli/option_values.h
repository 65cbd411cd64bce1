/* option_values.h: what a second source of options, the suite file, needs from the command line's parser. */
#ifndef BENCHDB_CLI_OPTION_VALUES_H
#define BENCHDB_CLI_OPTION_VALUES_H

#include "cli/command.h"

/* Checks and stores a value as if it followed the option on the command line. Not for flags and texts. */
bool set_option_value(const struct invocation *call, const struct option_spec *spec, void *values, const char *text,
                      struct error *err);
/* Appends the names of the options that the command line, which parse_options has accepted, gave. */
void list_given_options(const struct invocation *call, const struct option_group *groups, size_t group_count,
                        struct strings *names);

#endif
