#include "plan/events.h"

#include "model/metric.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"

struct parser {
    const char *text, *at;
    struct error *err;
};

static bool fail(const struct parser *parser, const char *problem)
{
    if (!*parser->at)
        return error_input(parser->err, "bad event expression '%.200s': %s at its end", parser->text, problem);
    return error_input(parser->err, "bad event expression '%.200s': %s at '%.40s'", parser->text, problem, parser->at);
}

static bool is_name_char(char c)
{
    return isalnum((unsigned char)c) || (c && strchr("_-.*?[]!@", c));
}

static bool are_modifiers(const char *text, size_t length)
{
    return length && strspn(text, EVENT_MODIFIERS) >= length;
}

/* Joining two names would make a third, so a missing comma is refused. */
static bool remove_white_space(const char *text, struct buffer *out, struct error *err)
{
    bool quoted = false, after_space = false;
    for (const char *at = text; *at; at++) {
        if (!quoted && isspace((unsigned char)*at)) {
            after_space = true;
            continue;
        }
        if (iscntrl((unsigned char)*at))
            return error_input(err, "bad event expression '%.200s': it holds a control character", text);
        if (after_space && out->length && is_name_char(*at) && is_name_char(out->data[out->length - 1]))
            return error_input(err, "bad event expression '%.200s': a comma is missing before '%.40s'", text, at);
        after_space = false;
        quoted ^= *at == '\'';
        buffer_add_char(out, *at);
    }
    return true;
}

static bool parse_modifiers(struct parser *parser, char **modifiers)
{
    size_t length = strcspn(parser->at, ",}");
    if (!are_modifiers(parser->at, length))
        return fail(parser, "expected modifiers (of " EVENT_MODIFIERS ")");
    *modifiers = xstrndup(parser->at, length);
    parser->at += length;
    return true;
}

static bool parse_terms(struct parser *parser, struct event *event)
{
    const char *start = ++parser->at;
    for (bool quoted = false; quoted || *parser->at != '/'; parser->at++) {
        if (!*parser->at || (!quoted && strchr("{}", *parser->at)))
            return fail(parser, quoted ? "a quote is not closed" : "expected the closing '/'");
        quoted ^= *parser->at == '\'';
    }
    event->terms = xstrndup(start, parser->at - start);
    parser->at++;
    if (!*parser->at || strchr(",}", *parser->at))
        return true;
    parser->at += *parser->at == ':';
    return parse_modifiers(parser, &event->modifiers);
}

static void skip_name(struct parser *parser)
{
    while (is_name_char(*parser->at))
        parser->at++;
}

/* A colon that no modifiers follow belongs to the name: a tracepoint has one, a breakpoint up to two and a slash. */
static bool parse_name(struct parser *parser, struct event *event)
{
    const char *start = parser->at;
    bool breakpoint = strncmp(start, "mem:", 4) == 0;
    for (int colons_left = breakpoint ? 2 : 1;; colons_left--) {
        if (!is_name_char(*parser->at))
            return fail(parser, *parser->at == '{' ? "groups do not nest" : "expected an event");
        skip_name(parser);
        if (breakpoint && parser->at[0] == '/' && isdigit((unsigned char)parser->at[1]))
            parser->at += 2;
        if (*parser->at != ':' || !colons_left || are_modifiers(parser->at + 1, strcspn(parser->at + 1, ",}")))
            break;
        parser->at++;
    }
    event->name = xstrndup(start, parser->at - start);
    return true;
}

static bool parse_event(struct parser *parser, struct event_item *item)
{
    const char *start = parser->at;
    struct event *event = PUSH(item->events);
    *event = (struct event){0};
    if (!parse_name(parser, event))
        return false;
    if (*parser->at == '/') {
        if (!parse_terms(parser, event))
            return false;
    } else if (*parser->at == ':') {
        parser->at++;
        if (!parse_modifiers(parser, &event->modifiers))
            return false;
    }
    if (!event->modifiers)
        event->modifiers = xstrdup("");
    event->text = xstrndup(start, parser->at - start);
    return true;
}

static bool parse_group(struct parser *parser, struct event_item *item)
{
    item->is_group = true;
    do {
        parser->at++;
        if (!parse_event(parser, item))
            return false;
    } while (*parser->at == ',');
    if (*parser->at != '}')
        return fail(parser, "expected ',' or '}'");
    if (*++parser->at == ':') {
        parser->at++;
        if (!parse_modifiers(parser, &item->modifiers))
            return false;
        item->weak = strchr(item->modifiers, 'W');
    }
    return true;
}

static bool parse_item(struct parser *parser, struct event_expression *expression)
{
    const char *start = parser->at;
    struct event_item *item = PUSH(expression->items);
    *item = (struct event_item){0};
    skip_name(parser); /* a group may have one */
    if (*parser->at != '{')
        parser->at = start;
    if (!(*parser->at == '{' ? parse_group(parser, item) : parse_event(parser, item)))
        return false;
    if (!item->modifiers)
        item->modifiers = xstrdup("");
    item->text = xstrndup(start, parser->at - start);
    if (item->is_group) {
        expression->grouped_event_count += item->events.count;
        ++*(item->weak ? &expression->weak_group_count : &expression->strong_group_count);
    }
    return true;
}

static bool parse_list(struct event_expression *expression, struct error *err)
{
    struct parser parser = {expression->text, expression->text, err};
    if (!*parser.at)
        return error_input(err, "the event expression is empty");
    for (; parse_item(&parser, expression); parser.at++) {
        if (*parser.at != ',')
            return !*parser.at || fail(&parser, "expected ','");
    }
    return false;
}

bool event_expression_parse(const char *text, struct event_expression *expression, struct error *err)
{
    *expression = (struct event_expression){0};
    if (strlen(text) > MAX_EXPRESSION_BYTES)
        return error_input(err, "the event expression is over the limit of 64 KiB");
    struct buffer normal = {0};
    bool ok = remove_white_space(text, &normal, err);
    expression->text = buffer_take(&normal);
    if (ok && parse_list(expression, err))
        return true;
    event_expression_free(expression);
    return false;
}

void event_expression_free(struct event_expression *expression)
{
    for (size_t i = 0; i < expression->items.count; i++) {
        struct event_item *item = &expression->items.items[i];
        for (size_t e = 0; e < item->events.count; e++) {
            struct event *event = &item->events.items[e];
            free(event->text);
            free(event->name);
            free(event->terms);
            free(event->modifiers);
        }
        free(item->events.items);
        free(item->text);
        free(item->modifiers);
    }
    free(expression->items.items);
    free(expression->text);
    *expression = (struct event_expression){0};
}

const char *event_expression_schedule(const struct event_expression *expression)
{
    if (expression->strong_group_count)
        return expression->weak_group_count ? "mixed_kernel_groups" : "strong_kernel_groups";
    return expression->weak_group_count ? "weak_kernel_groups" : "ungrouped";
}
