#include "plan/words.h"

#include <ctype.h>
#include <string.h>

#include "base/escape.h"

static bool needs_shell(const char *text, char c, struct error *err)
{
    char quoted[] = {'\'', c, '\'', 0};
    return error_input(err, "%s in the command `%.300s` needs a shell: add --shell, or quote it",
                       c == '\n' ? "a line break" : quoted, text);
}

static bool starts_expansion(const char *at)
{
    return at[0] == '`' || (at[0] == '$' && at[1] && (isalnum((unsigned char)at[1]) || strchr("_{(@*#?$!-", at[1])));
}

/* Leaves *at on the closing quote. */
static bool read_quoted(const char *text, const char **at, struct buffer *word, struct error *err)
{
    char quote = **at;
    const char *c = *at + 1;
    for (; *c != quote; c++) {
        if (!*c)
            return error_input(err, "a quote (%c) is not closed in the command `%.300s`", quote, text);
        if (quote == '"' && starts_expansion(c))
            return needs_shell(text, *c, err);
        if (quote == '"' && *c == '\\' && c[1] && strchr("\"\\$`\n", c[1]) && *++c == '\n')
            continue;
        buffer_add_char(word, *c);
    }
    *at = c;
    return true;
}

static bool read_word(const char *text, const char **at, struct buffer *word, struct error *err)
{
    const char *c = *at;
    if (*c == '~' || *c == '#')
        return needs_shell(text, *c, err);
    for (; *c && !isspace((unsigned char)*c); c++) {
        if (*c == '\'' || *c == '"') {
            if (!read_quoted(text, &c, word, err))
                return false;
        } else if (*c == '\\' && c[1]) {
            if (*++c != '\n')
                buffer_add_char(word, *c);
        } else if (strchr("|&;<>()", *c) || starts_expansion(c) || (*c == '$' && c[1] == '\'') ||
                   (strchr("*?", *c) && !memchr(*at, '=', c - *at))) { /* --filter=a* matches no file */
            return needs_shell(text, *c, err);
        } else {
            buffer_add_char(word, *c);
        }
    }
    *at = c;
    return true;
}

bool split_words(const char *text, struct strings *words, struct error *err)
{
    struct buffer word = {0};
    bool ok = true, line_ended = false;
    for (const char *at = text; ok && *at;) {
        if (at[0] == '\\' && at[1] == '\n') {
            at += 2;
        } else if (isspace((unsigned char)*at)) {
            line_ended |= *at++ == '\n' && words->count;
        } else {
            ok = line_ended ? needs_shell(text, '\n', err) : read_word(text, &at, &word, err);
            strings_add(words, buffer_text(&word));
            buffer_free(&word);
        }
    }
    return ok && (words->count || error_input(err, "the command is empty"));
}

char *join_words(const struct strings *words)
{
    struct buffer line = {0};
    bool leading = true;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (i)
            buffer_add_char(&line, ' ');
        leading = leading && is_assignment(word);
        if (leading) {
            size_t length = strcspn(word, "=") + 1;
            buffer_add(&line, word, length);
            word += length;
        }
        escape_shell(&line, word);
    }
    return buffer_take(&line);
}

bool is_assignment(const char *word)
{
    const char *at = word;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return *at == '=' && at > word && !isdigit((unsigned char)*word);
}
