#include "output/notice.h"

#include <stdio.h>

#include "base/escape.h"

void notice(const char *format, ...)
{
    struct buffer message = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    escape_terminal_lines(&safe, buffer_text(&message));
    /* Keeps the order where both streams go to one place. */
    fflush(stdout);
    fprintf(stderr, "benchdb: %s\n", buffer_text(&safe));
    buffer_free(&message);
    buffer_free(&safe);
}
