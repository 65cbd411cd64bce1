/* wrappers.h: what may be around any format: gzip, a log's line prefixes, and the events of `go test -json`. Each is
 * taken off the whole input, which then reads from its start as the content would. */
#ifndef BENCHDB_FORMATS_WRAPPERS_H
#define BENCHDB_FORMATS_WRAPPERS_H

#include "formats/input.h"

/* Does nothing unless the input is compressed. */
bool remove_gzip(struct input *input, struct error *err);

/* The length of the CI's time stamp and of ctest's "12: " at the start of the text, or 0. */
size_t log_prefix_length(const char *text);
bool remove_log_prefixes(struct input *input, struct error *err);

/* Whether the text starts with a line of `go test -json`. */
bool is_go_event(const char *text);
bool remove_go_events(struct input *input, struct error *err);

#endif
