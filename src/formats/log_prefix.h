/* log_prefix.h: what a CI, a build tool and ctest put before each line of a program's output. */
#ifndef BENCHDB_FORMATS_LOG_PREFIX_H
#define BENCHDB_FORMATS_LOG_PREFIX_H

#include "formats/input.h"

/* The spaces that follow the stamps of every line, as the second one of Jenkins does. Reads the input from its start,
 * and returns there. */
size_t common_log_indent(struct input *input);
/* What follows the line's time stamps, levels and steps and, if it has any, up to `indent` spaces. */
const char *after_log_stamps(const char *line, size_t indent);
/* What follows ctest's "12: ", or NULL. */
const char *after_test_number(const char *line);
/* What follows both. */
const char *without_log_prefix(const char *line, size_t indent);

#endif
