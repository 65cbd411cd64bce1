/* escape.h: users' text, appended so that it stays text where it is going. */
#ifndef BENCHDB_BASE_ESCAPE_H
#define BENCHDB_BASE_ESCAPE_H

#include "base/buffer.h"

/* The length of the UTF-8 character that starts text, or 0 if it is malformed. */
size_t utf8_length(const char *text, size_t available);

/* Secrets are masked. Control characters and malformed bytes become \xNN. */
void escape_terminal(struct buffer *out, const char *text);
/* The same, but line breaks and tabs stay. */
void escape_terminal_lines(struct buffer *out, const char *text);
/* A quoted JSON string that is also safe inside an HTML <script>. Malformed bytes become U+FFFD. */
void escape_json(struct buffer *out, const char *text, size_t length);
/* For a table cell or a sentence in GitHub's Markdown. */
void escape_markdown(struct buffer *out, const char *text);
/* One word for a POSIX shell, quoted only if it needs it. */
void escape_shell(struct buffer *out, const char *word);

/* Whether a spreadsheet would run this CSV field as a formula. Such a field is written behind an apostrophe; so is
 * one that only has apostrophes before its formula, which lets a reader take exactly one off again. */
bool csv_needs_apostrophe(const char *field);

#endif
