#include "base/escape.h"

#include <string.h>

#include "base/secrets.h"

size_t utf8_length(const char *text, size_t available)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] < 0xc2 ? 0 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : bytes[0] < 0xf5 ? 4 : 0;
    if (!length || length > available)
        return 0;
    unsigned code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

static void escape_controls(struct buffer *out, const char *text, const char *kept)
{
    char *safe = masked_if_secret(text);
    text = safe ? safe : text;
    for (const char *end = text + strlen(text); text < end;) {
        const unsigned char *bytes = (const unsigned char *)text;
        size_t length = utf8_length(text, end - text);
        bool is_control = bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
        if (length && (!is_control || strchr(kept, *text))) {
            buffer_add(out, text, length);
            text += length;
        } else {
            buffer_printf(out, "\\x%02x", bytes[0]);
            text++;
        }
    }
    free(safe);
}

void escape_terminal(struct buffer *out, const char *text)
{
    escape_controls(out, text, "");
}

void escape_terminal_lines(struct buffer *out, const char *text)
{
    escape_controls(out, text, "\n\t");
}

static bool is_plain_in_json(unsigned char c)
{
    return (c >= 0x20) & (c < 0x7f) & (c != '"') & (c != '\\') & (c != '<');
}

void escape_json(struct buffer *out, const char *text, size_t length)
{
    buffer_add_char(out, '"');
    for (const char *end = text + length; text < end;) {
        const char *plain = text;
        while (text < end && is_plain_in_json(*text))
            text++;
        buffer_add(out, plain, text - plain);
        if (text == end)
            break;
        size_t size = utf8_length(text, end - text);
        const char *named = *text ? strchr("\"\"\\\\\nn\tt", *text) : NULL;
        if (size > 1)
            buffer_add(out, text, size);
        else if (named)
            buffer_add(out, (char[]){'\\', named[1]}, 2);
        else
            buffer_printf(out, "\\u%04x", size ? (unsigned)*text : 0xfffdU);
        text += size ? size : 1;
    }
    buffer_add_char(out, '"');
}

void escape_markdown(struct buffer *out, const char *text)
{
    struct buffer visible = {0};
    escape_terminal(&visible, text);
    for (const char *c = buffer_text(&visible); *c; c++) {
        if (strchr("\\`*_[]<>|~&#$", *c))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *c);
        if (*c == '@' && c[1] > ' ') /* a backslash does not stop a mention */
            buffer_add_text(out, "&#8203;");
    }
    buffer_free(&visible);
}

void escape_shell(struct buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, plain)]) {
        buffer_add_text(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_text(out, "'\\'");
        buffer_add_char(out, *word);
    }
    buffer_add_char(out, '\'');
}

bool csv_needs_apostrophe(const char *field)
{
    while (*field == '\'')
        field++;
    char first = *field;
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r';
}
