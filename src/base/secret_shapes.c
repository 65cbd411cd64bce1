#include "base/secret_shapes.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"
#define QUOTE_IN_QUOTES "'\\''"

static size_t length_of(struct span span)
{
    return (size_t)(span.end - span.start);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether the span is, or ends with, one of the words of a list that spaces separate. Case does not matter. */
static bool matches(struct span span, const char *list, bool whole)
{
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' ')) {
        if ((whole ? length == length_of(span) : length <= length_of(span)) &&
            strncasecmp(span.end - length, list, length) == 0)
            return true;
    }
    return false;
}

static bool is_one_of(struct span span, const char *list)
{
    return matches(span, list, true);
}

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

/* Long, of letters and digits, and not a file's name. */
static bool looks_random(struct span value)
{
    bool has_digit = false, has_letter = false;
    for (const char *c = value.start; c < value.end; c++) {
        if (*c == '.' || *c == ' ')
            return false;
        has_digit |= isdigit((unsigned char)*c) != 0;
        has_letter |= isalpha((unsigned char)*c) != 0;
    }
    return length_of(value) >= 16 && has_digit && has_letter && *value.start != '/';
}

enum secrecy { ORDINARY, SECRET_IF_RANDOM, SECRET };

/* The last word says what a name holds: --api-key is a key, and --key-size a size. */
static enum secrecy name_secrecy(struct span name)
{
    enum secrecy secrecy = ORDINARY;
    struct span previous = {name.start, name.start};
    if (length_of(name) == 3 && starts_with(name.start, "PWD"))
        return ORDINARY;
    for (const char *at = name.start; at < name.end;) {
        struct span word = {at, at};
        while (at < name.end && isalpha((unsigned char)*at) &&
               !(at > word.start && isupper((unsigned char)*at) && islower((unsigned char)at[-1])))
            word.end = ++at;
        if (!length_of(word)) {
            at++;
            continue;
        }
        if (matches(word, "password passwd passphrase secret token apikey credential credentials authorization",
                    false) ||
            is_one_of(word, "pass pwd pw cookie") ||
            (is_one_of(word, "key") && is_one_of(previous, "api access secret private license encryption signing")))
            secrecy = is_one_of(previous, "no ask use max min num per eos bos pad stop first single multi two")
                          ? SECRET_IF_RANDOM
                          : SECRET;
        else if (secrecy != ORDINARY || is_one_of(word, "key auth pat sig signature"))
            secrecy = SECRET_IF_RANDOM;
        previous = word;
    }
    return secrecy;
}

/* A switch, a small number, or what only stands for a value: a mask, $VARIABLE or a scan's {placeholder}. */
static bool tells_nothing(struct span value)
{
    size_t length = length_of(value);
    const char *text = value.start;
    if (!length || starts_with(text, SECRET_MASK) || is_one_of(value, "true false yes no on off none null") ||
        (length <= 3 && strspn(text, DIGITS) >= length) || starts_with(text, "$(") || starts_with(text, "${"))
        return true;
    if (*text == '$')
        return 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS) >= length;
    return *text == '{' && text[1 + strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_")] == '}' && value.end[-1] == '}';
}

bool is_secret_value(struct span name, struct span value)
{
    enum secrecy secrecy = name_secrecy(name);
    return secrecy != ORDINARY && !tells_nothing(value) && (secrecy == SECRET || looks_random(value));
}

/* The closing quote, or the end of the line in a text that was cut. */
static const char *closing_quote(const char *at, char quote)
{
    const char *start = at;
    for (; *at; at++) {
        if (quote == '\'' && starts_with(at, QUOTE_IN_QUOTES))
            at += 3;
        else if (quote == '"' && *at == '\\' && at[1])
            at++;
        else if (*at == quote)
            return at;
    }
    return start + strcspn(start, "\n");
}

/* "/size=16" in a benchmark's name, as opposed to a slash in base64. */
static bool starts_parameter(const char *at)
{
    size_t length = *at == '/' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_-" DIGITS) : 0;
    return length && at[length + 1] == '=' && isalnum((unsigned char)at[length + 2]);
}

/* The end of a shell word. A quote that ends it was opened before it, and is not part of it. */
static const char *word_end(const char *start)
{
    const char *at = start;
    while (*at && !strchr(SPACES ";&|`", *at) && !starts_parameter(at)) {
        const char *nested = at == start && starts_with(at, QUOTE_IN_QUOTES) ? strstr(at + 4, QUOTE_IN_QUOTES) : NULL;
        if (nested) {
            at = nested + 4;
        } else if (*at == '\'' || *at == '"') {
            if (at > start && strchr(SPACES ",;)}]`", at[1]))
                break;
            at = closing_quote(at + 1, *at);
            at += *at && *at != '\n';
            if (*at == ',' || *at == '}')
                break;
        } else {
            at += *at == '\\' && at[1] ? 2 : 1;
        }
    }
    return at;
}

static struct span without_quotes(struct span value)
{
    if (length_of(value) >= 2 && strchr("'\"", *value.start) && value.end[-1] == *value.start)
        return (struct span){value.start + 1, value.end - 1};
    return value;
}

/* '--password=a b' is one word, but sh -c 'TOKEN=a ./bench' is a script. */
static char quote_around(const char *text, const char *word)
{
    bool is_script = word - text >= 4 && word[-4] == '-' && word[-3] == 'c' && word[-2] == ' ';
    if (word == text || is_script || !strchr("'\"", word[-1]))
        return 0;
    return word[-1];
}

static struct span word_after(const char *at)
{
    at += strspn(at, " \t");
    return (struct span){at, word_end(at)};
}

/* NAME=value, --name value, "name": value or Header-Name: value. Empty if the name has none. */
static struct span value_of(const char *text, struct span name)
{
    const char *at = name.end;
    char quote = quote_around(text, name.start);
    struct span none = {at, at};
    if (*at == '=')
        return (struct span){at + 1, quote ? closing_quote(at + 1, quote) : word_end(at + 1)};
    bool is_quoted = quote && *at == quote;
    at += is_quoted;
    if (*at == ' ' && *name.start == '-')
        return at[strspn(at, " ")] == '-' ? none : word_after(at);
    if (starts_with(at, " = "))
        return word_after(at + 2);
    if (*at != ':' || at[1] == ':' || !(at[1] == ' ' || quote || is_one_of(name, "authorization")))
        return none;
    struct span value = word_after(at + 1);
    if (is_one_of(value, "basic bearer token digest negotiate"))
        return word_after(value.end);
    /* "unexpected token: x" */
    return !is_quoted && is_one_of(name, "token pass") && !looks_random(value) ? none : value;
}

/* The password in user:password@host, or a token that stands for the user. */
static struct span url_credential(const char *start)
{
    const char *end = start + strcspn(start, SPACES "\""), *user_end = start + strcspn(start, SPACES ":/@");
    struct span none = {start, start};
    if (*user_end == '@')
        return looks_random((struct span){start, user_end}) ? (struct span){start, user_end} : none;
    if (*user_end != ':' || *start == '[' || user_end >= end)
        return none;
    const char *password = user_end + 1, *sign = memchr(password, '@', end - password);
    size_t port = strspn(password, DIGITS);
    if (!sign || (port && strchr("/?,'", password[port])))
        return none;
    return (struct span){password, memrchr(sign, '@', strcspn(sign, SPACES "\"/?,"))};
}

static bool is_known_token(struct span word)
{
    static const char *const prefixes[] = {"ghp_",  "gho_",  "ghu_",  "ghs_", "ghr_",     "github_pat_", "glpat-",
                                           "xoxb-", "xoxp-", "xapp-", "sk-",  "sk_live_", "sk_test_",    "rk_live_",
                                           "AKIA",  "ASIA",  "AIza",  "eyJ",  "npm_",     "pypi-",       "hf_"};
    for (size_t i = 0; length_of(word) >= 20 && i < COUNT_OF(prefixes); i++) {
        if (*word.start != *prefixes[i] || !starts_with(word.start, prefixes[i]))
            continue;
        /* Unlike hf_tokenizer_benchmark, it has a long stretch that is no word. */
        size_t stretch = 0;
        for (const char *c = word.start; c < word.end && stretch < 16; c++)
            stretch = isalnum((unsigned char)*c) ? stretch + 1 : 0;
        return stretch == 16 || starts_with(word.start, "glpat-");
    }
    return false;
}

/* The secret that a word is or announces, or an empty span. */
static struct span secret_at(const char *text, struct span word)
{
    struct span none = {word.end, word.end};
    if (is_known_token(word))
        return word;
    char next = *word.end;
    if (next == ':' && starts_with(word.end, "://"))
        return url_credential(word.end + 3);
    if (next == ' ' && length_of(word) == 6 && is_one_of(word, "bearer")) {
        struct span token = word_after(word.end);
        return length_of(token) >= 8 ? token : none;
    }
    if ((next == ' ' || next == '=') && *word.start == '-' && is_one_of(word, "-u --user --proxy-user")) {
        struct span login = without_quotes(word_after(word.end + 1));
        const char *colon = memchr(login.start, ':', length_of(login));
        bool has_password = colon && colon[1] != '/' && colon + 1 + strspn(colon + 1, DIGITS) < login.end;
        return has_password ? (struct span){colon + 1, login.end} : none;
    }
    bool may_have_value = next == '=' || next == ':' || next == '\'' || next == '"' ||
                          (next == ' ' && (*word.start == '-' || word.end[1] == '='));
    if (!may_have_value || name_secrecy(word) == ORDINARY)
        return none;
    struct span value = value_of(text, word);
    return is_secret_value(word, without_quotes(value)) ? value : none;
}

/* Either of its two marker lines may have been cut off. */
static void find_private_keys(const char *text, struct spans *found)
{
    static const char marker[] = "PRIVATE KEY-----";
    for (const char *at = text; (at = strstr(at, marker));) {
        const char *begin = memmem(text, at - text, "-----BEGIN", 10), *end = begin ? strstr(at + 1, marker) : at;
        at = end ? end + strlen(marker) : at + strlen(at);
        *PUSH(found->list) = (struct span){begin ? begin : text, at};
        text = at;
    }
}

void find_secret_shapes(const char *text, struct spans *found)
{
    for (const char *at = text; *at;) {
        struct span word = {at, at};
        while (is_name_character(*word.end))
            word.end++;
        at = word.end + !length_of(word);
        if (length_of(word) < 2 || isdigit((unsigned char)*word.start))
            continue;
        struct span secret = secret_at(text, word);
        if (length_of(secret) && !tells_nothing(without_quotes(secret))) {
            *PUSH(found->list) = secret;
            at = secret.end;
        }
    }
    find_private_keys(text, found);
}
