/* wrappers.h: what may be around any format: gzip, a log's line prefixes, and the events of `go test -json`. Each is
 * taken off the whole input, which then reads from its start as the content would. */
#ifndef BENCHDB_FORMATS_WRAPPERS_H
#define BENCHDB_FORMATS_WRAPPERS_H

#include "formats/input.h"

/* Does nothing unless the input is compressed. */
bool remove_gzip(struct input *input, struct error *err);

/* Drops the bytes before the offset. */
bool remove_start(struct input *input, uint64_t offset, struct error *err);

/* What one of ctest's tests printed. */
struct test_output {
    char *name;
    struct buffer text;
};

/* Start from {0}; release with test_outputs_free. */
struct test_outputs {
    struct test_output *items;
    size_t count, capacity;
};

/* ctest's tests may have run at the same time, so each one's lines are moved from the input to an output of its own. */
bool remove_log_prefixes(struct input *input, struct test_outputs *tests, struct error *err);
void test_outputs_free(struct test_outputs *tests);

/* Whether the text starts with a line of `go test -json`. */
bool is_go_event(const char *text);
bool remove_go_events(struct input *input, struct error *err);

#endif
