/* given_options.h: options that were given, written out again for a shell. */
#ifndef BENCHDB_CLI_GIVEN_OPTIONS_H
#define BENCHDB_CLI_GIVEN_OPTIONS_H

#include "cli/suite_options.h"

/* What makes another command read this suite as this call did: its file, and each option that overrides a recipe.
 * The caller frees it. */
char *options_over_suite(const struct invocation *call, const struct suite *suite,
                         const struct experiment_settings *settings);

#endif
