#include "plan/parameters.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/number.h"

static bool too_many(struct error *err)
{
    return error_input(err, "--param gives more than %d combinations", MAX_COMBINATIONS);
}

static bool add_value(struct parameter *parameter, const char *value, struct error *err)
{
    size_t count = parameter->values.names.count;
    if (count == MAX_COMBINATIONS)
        return too_many(err);
    return name_set_add(&parameter->values, value) == count ||
           error_input(err, "--param %s has the value '%s' twice", parameter->name, value);
}

static bool add_item(struct parameter *parameter, const char *item, struct error *err)
{
    const char *dots = strstr(item, "..");
    if (!dots || dots == item || item[strspn(item, "0123456789.-")])
        return add_value(parameter, item, err);
    char *start = xstrndup(item, dots - item);
    int64_t value, last;
    bool ok = (parse_integer(start, &value) && parse_integer(dots + 2, &last) && value <= last) ||
              error_input(err, "--param %s: the range %s must rise from one integer to another, like 1..8",
                          parameter->name, item);
    free(start);
    while (ok) {
        char text[24];
        snprintf(text, sizeof text, "%" PRId64, value);
        ok = add_value(parameter, text, err);
        if (value == last)
            break;
        value++;
    }
    return ok;
}

static bool add_parameter(struct scan *scan, const char *definition, struct error *err)
{
    size_t length = strcspn(definition, "={} ,");
    if (!length || definition[length] != '=' || !definition[length + 1])
        return error_input(err, "--param takes NAME=1,2,4 or NAME=1..8, not '%s'", definition);
    struct parameter *parameter = PUSH(scan->parameters);
    *parameter = (struct parameter){.name = xstrndup(definition, length)};
    parameter->placeholder = xasprintf("{%s}", parameter->name);
    for (const struct parameter *other = scan->parameters.items; other < parameter; other++) {
        if (strcmp(other->name, parameter->name) == 0)
            return error_input(err, "--param %s is given twice", parameter->name);
    }
    struct strings items = {0};
    strings_split(&items, definition + length + 1, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++)
        ok = add_item(parameter, items.items[i] + strspn(items.items[i], " "), err);
    strings_free(&items);
    scan->combinations *= parameter->values.names.count;
    return ok && (scan->combinations <= MAX_COMBINATIONS || too_many(err));
}

bool scan_parse(struct scan *scan, const struct strings *definitions, struct error *err)
{
    *scan = (struct scan){.combinations = 1};
    for (size_t i = 0; i < definitions->count; i++) {
        if (!add_parameter(scan, definitions->items[i], err))
            return false;
    }
    return true;
}

void scan_free(struct scan *scan)
{
    for (size_t i = 0; i < scan->parameters.count; i++) {
        free(scan->parameters.items[i].name);
        free(scan->parameters.items[i].placeholder);
        name_set_free(&scan->parameters.items[i].values);
    }
    free(scan->parameters.items);
}

const char *scan_value(const struct scan *scan, size_t combination, size_t parameter)
{
    for (size_t later = parameter + 1; later < scan->parameters.count; later++)
        combination /= scan->parameters.items[later].values.names.count;
    const struct strings *values = &scan->parameters.items[parameter].values.names;
    return values->items[combination % values->count];
}

static size_t placeholder_at(const struct scan *scan, const char *at)
{
    for (size_t i = 0; *at == '{' && i < scan->parameters.count; i++) {
        const char *placeholder = scan->parameters.items[i].placeholder;
        if (strncmp(at, placeholder, strlen(placeholder)) == 0)
            return i;
    }
    return NAME_ABSENT;
}

char *scan_fill(const struct scan *scan, size_t combination, const char *text)
{
    if (!text)
        return NULL;
    struct buffer filled = {0};
    while (*text) {
        size_t parameter = placeholder_at(scan, text);
        if (parameter == NAME_ABSENT) {
            buffer_add_char(&filled, *text++);
        } else {
            buffer_add_text(&filled, scan_value(scan, combination, parameter));
            text += strlen(scan->parameters.items[parameter].placeholder);
        }
    }
    return buffer_take(&filled);
}

bool scan_affects(const struct scan *scan, const char *text)
{
    for (; text && *text; text++) {
        if (placeholder_at(scan, text) != NAME_ABSENT)
            return true;
    }
    return false;
}
