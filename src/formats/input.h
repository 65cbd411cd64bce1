/* input.h: a file, a pipe or text in memory, read in bounded memory and more than once.
 *
 * Reading gives nothing more once it has failed; input_check tells that from the end. */
#ifndef BENCHDB_FORMATS_INPUT_H
#define BENCHDB_FORMATS_INPUT_H

#include <stdint.h>
#include <stdio.h>

#include "base/buffer.h"

struct input_place {
    uint64_t offset;
    size_t line; /* how many lines lie before it */
};

struct input {
    const char *path; /* NULL for stdin and for memory */

    struct buffer line; /* the last line, without its break, byte-order mark, colours and no-break spaces */
    size_t line_number; /* its number, from 1 */
    bool line_is_unended;

    int descriptor; /* -1 for memory */
    const char *memory;
    uint64_t size; /* of the memory, or of the spool so far */
    FILE *spool;   /* what a pipe has given */
    bool pipe_has_ended;
    struct buffer window;
    uint64_t window_offset;
    size_t at; /* in the window */
    bool window_is_last;
    bool has_failed;
    struct error failure;
};

/* A path of NULL is stdin. The path must outlive the input. Release with input_close, after a failure too. */
bool input_open(struct input *input, const char *path, struct error *err);
/* The text must outlive the input. NUL bytes in it are read as spaces. */
void input_from_memory(struct input *input, const char *text, size_t length);
/* From now on the input is what was written to this file, from its start. The caller still closes the file. */
bool input_replace(struct input *input, FILE *content, struct error *err);
void input_close(struct input *input);

/* A line ends with LF, CRLF or CR. Fails on a NUL byte and on a line over LINE_LIMIT. */
bool input_next_line(struct input *input);
/* Takes out colours and no-break spaces, as input_next_line does. */
void clean_line(struct buffer *line);
/* Points to the next bytes, followed by a NUL: some KiB at least, unless the end comes first. Returns how many. */
size_t input_peek(struct input *input, const char **bytes);
/* Passes bytes that were peeked at. */
void input_skip(struct input *input, size_t length);
struct input_place input_tell(const struct input *input);
void input_seek(struct input *input, struct input_place place);
/* The number of the line that the next byte is in. */
size_t input_current_line(const struct input *input);

bool input_check(const struct input *input, struct error *err);
/* Puts the last line's number before a message about bad input. Is false. */
bool input_blame_line(const struct input *input, struct error *err);
/* Fails, saying that the file ends in the middle of its last line. */
bool error_cut_off(struct error *err);

#endif
