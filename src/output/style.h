/* style.h: output formats, and sentences for people. */
#ifndef BENCHDB_OUTPUT_STYLE_H
#define BENCHDB_OUTPUT_STYLE_H

#include <stdio.h>

#include "base/buffer.h"

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN };

enum style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_GOOD, STYLE_BAD, STYLE_WARNING };

static inline bool format_is_for_people(enum format format)
{
    return format == FORMAT_TEXT || format == FORMAT_MARKDOWN;
}

/* The escape sequence that starts a style, or NULL if the stream is no terminal or $NO_COLOR is set. */
const char *style_sequence(FILE *out, enum style style);

/* Appends escaped text, in bold for the strong styles. */
void add_markdown(struct buffer *out, enum style style, const char *text);

/* Prints a piece of a line as text or Markdown. The whole piece is escaped, so print line breaks apart. */
void print_styled(FILE *out, enum format format, enum style style, const char *text, ...) PRINTF_LIKE(4);
/* The same from the start of a line, folded between words for a terminal. */
void print_sentence(FILE *out, enum format format, enum style style, const char *text);
/* Prints "label: message" on a line of its own, as a list item in Markdown. A terminal gets it folded between words,
 * up to where a command line starts. */
void print_labelled(FILE *out, enum format format, enum style style, const char *label, const char *message);
void print_caveat(FILE *out, enum format format, const char *kind, const char *message);

#endif
