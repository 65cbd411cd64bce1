/* line.h: a command line for the user to type. Each part goes after a space. */
#ifndef BENCHDB_EXPERIMENT_LINE_H
#define BENCHDB_EXPERIMENT_LINE_H

#include "base/escape.h"
#include "base/names.h"

static inline void add_word(struct buffer *line, const char *word)
{
    buffer_add_char(line, ' ');
    escape_shell(line, word);
}

/* Nothing for NULL. */
static inline void add_option(struct buffer *line, const char *option, const char *value)
{
    if (!value)
        return;
    add_word(line, option);
    add_word(line, value);
}

static inline void add_each(struct buffer *line, const char *option, const struct strings *values)
{
    for (size_t i = 0; i < values->count; i++)
        add_option(line, option, values->items[i]);
}

static inline void add_duration(struct buffer *line, const char *option, double seconds)
{
    if (seconds > 0)
        buffer_printf(line, " %s %.12gs", option, seconds);
}

#endif
