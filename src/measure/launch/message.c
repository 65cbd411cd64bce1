#include "measure/launch/message.h"

#include <string.h>

#include "base/escape.h"
#include "base/number.h"

#define BLANKS " \t\r"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

bool message_starts_phase(const char *line)
{
    while (is_blank(*line))
        line++;
    return strncmp(line, "phase", 5) == 0 && (!line[5] || is_blank(line[5]));
}

static bool is_text(const char *line, size_t length)
{
    for (size_t at = 0, step; at < length; at += step) {
        unsigned char c = line[at];
        step = utf8_length(line + at, length - at);
        if (!step || c == 0x7f || (c < ' ' && !is_blank(line[at])))
            return false;
    }
    return true;
}

/* Copies the next word, which may be empty, and returns where the one after it starts. */
static const char *take_word(const char *at, char *word)
{
    at += strspn(at, BLANKS);
    size_t length = strcspn(at, BLANKS);
    memcpy(word, at, length);
    word[length] = 0;
    return at + length + strspn(at + length, BLANKS);
}

const char *message_parse(const char *line, struct message *message)
{
    size_t length = strlen(line);
    if (length > MESSAGE_LIMIT)
        return "it is over 1024 bytes long";
    if (!is_text(line, length))
        return "it is not text";
    char word[MESSAGE_LIMIT + 1];
    const char *rest = take_word(line, word);
    if (strcmp(word, "phase") == 0) {
        message->kind = MESSAGE_PHASE;
        for (length = strlen(rest); length && is_blank(rest[length - 1]);)
            length--;
        memcpy(message->name, rest, length);
        message->name[length] = 0;
        return length ? NULL : "the phase has no name";
    }
    if (strcmp(word, "metric") != 0)
        return "expected `phase NAME` or `metric NAME VALUE [UNIT]`";
    message->kind = MESSAGE_METRIC;
    rest = take_word(take_word(take_word(rest, message->name), word), message->unit);
    if (*rest || !parse_number(word, &message->value))
        return "expected `metric NAME VALUE [UNIT]`, with a finite number and a decimal point";
    return NULL;
}
