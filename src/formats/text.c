#include "formats/text.h"

#include "base/number.h"

#define NO_BREAK_SPACE "\u00a0"

bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

char *trim(char *text)
{
    text += skip_blanks(text) - text;
    for (char *end = text + strlen(text); end > text && (end[-1] == ' ' || end[-1] == '\t');)
        *--end = '\0';
    return text;
}

size_t make_spaces_plain(char *text)
{
    char *kept = strchrnul(text, *NO_BREAK_SPACE);
    for (const char *c = kept; *c; c++) {
        bool is_no_break = after_prefix(c, NO_BREAK_SPACE);
        *kept++ = (char)(is_no_break ? ' ' : *c);
        c += is_no_break;
    }
    *kept = '\0';
    return kept - text;
}

void words_split(struct words *words, const char *line)
{
    words->count = words->copy.length = 0;
    buffer_add_text(&words->copy, line);
    char *rest = NULL;
    for (char *word = strtok_r(words->copy.data, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest))
        *PUSH(*words) = word;
}

void words_free(struct words *words)
{
    free(words->items);
    buffer_free(&words->copy);
}

size_t group_separator_length(const char *text)
{
    static const char *const separators[] = {",", ".", " ", "'", "\u202f", "\u2009", "\u2019", "\xa0"};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (after_prefix(text, separators[i]))
            return strlen(separators[i]);
    }
    return 0;
}

size_t number_length(const char *text)
{
    const char *start = text + (*text == '-' || *text == '+'), *end = start + count_digits(start);
    for (size_t separator; (separator = group_separator_length(end)) && is_digit(end[separator]);)
        end += separator + count_digits(end + separator);
    if (end == start)
        return 0;
    const char *exponent = *end == 'e' || *end == 'E' ? end + 1 + (end[1] == '-' || end[1] == '+') : "";
    return (size_t)((is_digit(*exponent) ? exponent + count_digits(exponent) : end) - text);
}

bool parse_grouped_number(const char *text, char decimal_mark, double *value)
{
    char plain[400];
    size_t length = 0, group = 0, separators = 0;
    if (strlen(text) >= sizeof plain)
        return false;
    if (*text == '-' || *text == '+')
        plain[length++] = *text++;
    for (;; separators++) {
        group = count_digits(text);
        memcpy(plain + length, text, group);
        length += group;
        text += group;
        size_t separator = *text == decimal_mark ? 0 : group_separator_length(text);
        if (!separator)
            break;
        /* India groups by two before the last three, Taiwan by four. */
        if (group < (separators ? 2 : 1) || group > 4)
            return false;
        text += separator;
    }
    if (separators && group != 3 && group != 4)
        return false;
    memcpy(plain + length, text, strlen(text) + 1);
    if (*text == decimal_mark)
        plain[length] = '.';
    return parse_number(plain, value);
}
