/* buffer.h: growing text. Start from {0}; release with buffer_free or buffer_take. */
#ifndef BENCHDB_BASE_BUFFER_H
#define BENCHDB_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>

#include "base/error.h"

struct buffer {
    char *data; /* NUL-terminated once anything was added */
    size_t length, capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Makes room for `extra` more bytes and a NUL, and points to the end. Follow with buffer_set_length. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_set_length(struct buffer *buffer, size_t length);
/* Never NULL. */
const char *buffer_text(const struct buffer *buffer);
/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
char *buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
