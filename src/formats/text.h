/* text.h: small steps of reading a line. */
#ifndef BENCHDB_FORMATS_TEXT_H
#define BENCHDB_FORMATS_TEXT_H

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LINE_LIMIT ((size_t)1 << 20)

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline size_t count_digits(const char *text)
{
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

static inline bool is_all_digits(const char *text)
{
    return *text && !text[count_digits(text)];
}

static inline const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

/* What follows the prefix, or NULL if the text does not start with it. */
static inline const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool has_suffix(const char *text, const char *suffix);
/* Cuts blanks off both ends, in place. */
char *trim(char *text);
/* Turns the no-break spaces of text pasted from a web page into spaces, in place. Returns the new length. */
size_t make_spaces_plain(char *text);

/* The words of a line. Start from {0}; release with words_free. */
struct words {
    char **items; /* valid until the next split */
    size_t count, capacity;
    struct buffer copy;
};

void words_split(struct words *words, const char *line);
void words_free(struct words *words);

/* Reads "1,234.5" or "1 234,5", given its decimal mark, which is '.' or ','. The other one, spaces and apostrophes
 * may stand between groups of digits. */
bool parse_grouped_number(const char *text, char decimal_mark, double *value);
/* The length of the number that starts the text, with any groups and exponent, as in "1,234.5 ms"; or 0. */
size_t number_length(const char *text);
/* The length of the separator of digit groups that starts the text, or 0. A dot and a comma both count. */
size_t group_separator_length(const char *text);

#endif
