#include "base/secrets.h"

#include <unistd.h>

#include "base/buffer.h"
#include "base/secret_shapes.h"

enum { SHORTEST_KNOWN = 4, SHORTEST_DISTINCT = 6, LONGEST_PLAIN_WORD = 9, CUT_MARGIN = 256 };

/* Secrets belong to the process, as its environment does. */
static struct {
    struct name_set distinct;
    struct name_set plain; /* such as "postgres": masked in a program's output, but fine in a name or a label */
    bool has_environment;
} known;

static struct span whole(const char *text)
{
    return (struct span){text, text + strlen(text)};
}

static void find_in_word(const char *previous, const char *word, struct spans *found)
{
    const char *equals = word + strcspn(word, "= ");
    bool is_script = same_text(previous, "-c") && strchr(word, ' ');
    if (*equals == '=' && !is_script && is_secret_value((struct span){word, equals}, whole(equals + 1))) {
        *PUSH(found->list) = whole(equals + 1);
    } else if (*previous == '-' && !strchr(previous, '=') && *word != '-' &&
               is_secret_value(whole(previous), whole(word))) {
        *PUSH(found->list) = whole(word);
    } else if (*previous == '-') { /* as in -u name:password */
        char *pair = xasprintf("%s %s", previous, word);
        const char *start = pair + strlen(previous) + 1;
        struct spans in_pair = {0};
        find_secret_shapes(pair, &in_pair);
        for (size_t i = 0; i < in_pair.list.count; i++) {
            struct span span = in_pair.list.items[i];
            if (span.start >= start)
                *PUSH(found->list) = (struct span){word + (span.start - start), word + (span.end - start)};
        }
        free(in_pair.list.items);
        free(pair);
    } else {
        find_secret_shapes(word, found);
    }
}

static void learn_word(const char *previous, const char *word)
{
    struct spans found = {0};
    find_in_word(previous, word, &found);
    for (size_t i = 0; i < found.list.count; i++) {
        struct span span = found.list.items[i];
        span.start += strspn(span.start, "'\" \n");
        while (span.end > span.start && strchr("'\" \r\n", span.end[-1]))
            span.end--;
        if (span.end - span.start < SHORTEST_KNOWN)
            continue;
        size_t length = span.end - span.start;
        char *value = xstrndup(span.start, length);
        bool is_plain = length < SHORTEST_DISTINCT ||
                        (length <= LONGEST_PLAIN_WORD && (strspn(value, "abcdefghijklmnopqrstuvwxyz") == length ||
                                                          strspn(value, "0123456789") == length));
        name_set_add(is_plain ? &known.plain : &known.distinct, value);
        free(value);
    }
    free(found.list.items);
}

void learn_secrets(const struct strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        learn_word(i ? words->items[i - 1] : "", words->items[i]);
}

static void learn_environment(void)
{
    for (char **variable = environ; !known.has_environment && variable && *variable; variable++)
        learn_word("", *variable);
    known.has_environment = true;
}

static void find_known(const char *text, const struct name_set *values, bool is_cut, struct spans *found)
{
    learn_environment();
    for (size_t i = 0; i < values->names.count; i++) {
        const char *value = values->names.items[i];
        for (const char *at = text; (at = strstr(at, value)); at += strlen(value))
            *PUSH(found->list) = (struct span){at, at + strlen(value)};
        for (const char *rest = value; is_cut && *rest; rest++) {
            if (strncmp(text, rest, strlen(rest)) == 0)
                *PUSH(found->list) = (struct span){text, text + strlen(rest)};
        }
    }
}

static int by_start(const void *a, const void *b)
{
    const struct span *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

/* Releases the spans, which may overlap. */
static char *replace_spans(const char *text, struct spans *found)
{
    if (!found->list.count)
        return xstrdup(text);
    qsort(found->list.items, found->list.count, sizeof *found->list.items, by_start);
    struct buffer out = {0};
    for (size_t i = 0; i < found->list.count; i++) {
        struct span span = found->list.items[i];
        if (i == 0 || span.start > text) {
            buffer_add(&out, text, span.start - text);
            buffer_add_text(&out, SECRET_MASK);
        }
        text = span.end > text ? span.end : text;
    }
    buffer_add_text(&out, text);
    free(found->list.items);
    return buffer_take(&out);
}

char *masked_if_secret(const char *text)
{
    if (!text)
        return NULL;
    struct spans found = {0};
    find_secret_shapes(text, &found);
    find_known(text, &known.distinct, false, &found);
    return found.list.count ? replace_spans(text, &found) : NULL;
}

char *masked(const char *text)
{
    char *changed = masked_if_secret(text);
    return changed ? changed : xstrdup(text);
}

char *masked_value(const char *name, const char *value)
{
    return name && value && is_secret_value(whole(name), whole(value)) ? xstrdup(SECRET_MASK) : masked(value);
}

char *masked_output(const char *text, bool is_cut)
{
    struct spans found = {0};
    find_secret_shapes(text, &found);
    find_known(text, &known.distinct, is_cut, &found);
    find_known(text, &known.plain, is_cut, &found);
    size_t first_line = strcspn(text, "\n");
    if (is_cut) /* the name that would give a secret away may be what is missing */
        *PUSH(found.list) = (struct span){text, text + (first_line < CUT_MARGIN ? first_line : CUT_MARGIN)};
    return replace_spans(text, &found);
}

void mask_words(const struct strings *words, struct strings *out)
{
    for (size_t i = 0; i < words->count; i++) {
        struct spans found = {0};
        find_in_word(i ? words->items[i - 1] : "", words->items[i], &found);
        find_known(words->items[i], &known.distinct, false, &found);
        char *word = replace_spans(words->items[i], &found);
        strings_add(out, word);
        free(word);
    }
}

size_t masked_names_add(struct masked_names *names, const char *name)
{
    size_t number = name_set_add(&names->given, name);
    if (number < names->shown.names.count)
        return number;
    char *stem = masked(name), *shown = xstrdup(stem);
    for (size_t ordinal = 2; name_set_add(&names->shown, shown) != number; ordinal++) {
        free(shown);
        shown = xasprintf("%s #%zu", stem, ordinal);
    }
    free(shown);
    free(stem);
    return number;
}

void masked_names_free(struct masked_names *names)
{
    name_set_free(&names->given);
    name_set_free(&names->shown);
}
