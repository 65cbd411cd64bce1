#include "plan/parameters.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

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

enum { MOST_DIGITS = 18 };

/* A decimal as a whole number of its `decimals`-th places, so that ten steps of 0.1 make exactly 1. */
static bool parse_scaled(const char *text, int decimals, int64_t *value)
{
    size_t whole = strcspn(text, ".");
    const char *fraction = text + whole + (text[whole] == '.');
    char *digits =
        xasprintf("%.*s%s%.*s", (int)whole, text, fraction, decimals - (int)strlen(fraction), "000000000000000000");
    bool ok = *text && parse_integer(digits, value);
    free(digits);
    return ok;
}

static bool add_scaled(struct parameter *parameter, int64_t value, int decimals, struct error *err)
{
    char digits[24], text[48];
    int length =
        snprintf(digits, sizeof digits, "%0*" PRIu64, decimals + 1, value < 0 ? -(uint64_t)value : (uint64_t)value);
    snprintf(text, sizeof text, "%s%.*s%s%s", value < 0 ? "-" : "", length - decimals, digits, decimals ? "." : "",
             digits + length - decimals);
    return add_value(parameter, text, err);
}

/* FIRST..LAST, then :STEP to add or :xFACTOR to multiply. Only whole numbers go without either. */
static bool add_range(struct parameter *parameter, const char *range, struct error *err)
{
    char *first = xstrdup(range), *last = strstr(first, "..") + 2, *colon = strchr(last, ':');
    last[-2] = 0;
    if (colon)
        *colon = 0;
    bool multiplies = colon && colon[1] == 'x';
    const char *parts[] = {first, last, colon ? colon + 1 + multiplies : "1"};
    int decimals = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strchr(parts[i], '.'))
            decimals = MAX(decimals, (int)strlen(strchr(parts[i], '.') + 1));
    int64_t value, end, step;
    bool ok = decimals <= (colon ? MOST_DIGITS : 0) && parse_scaled(parts[0], decimals, &value) &&
              parse_scaled(parts[1], decimals, &end) && value <= end &&
              (multiplies ? parse_integer(parts[2], &step) && step > 1 && value > 0
                          : parse_scaled(parts[2], decimals, &step) && step > 0);
    free(first);
    if (!ok)
        return error_input(err, "--param %s: the range %s must rise, like 1..8, 0..1:0.25 or 1..64:x2", parameter->name,
                           range);
    do
        ok = add_scaled(parameter, value, decimals, err);
    while (ok &&
           !(multiplies ? __builtin_mul_overflow(value, step, &value) : __builtin_add_overflow(value, step, &value)) &&
           value <= end);
    return ok;
}

static bool add_item(struct parameter *parameter, const char *item, struct error *err)
{
    const char *dots = strstr(item, ".."), *rest = item + strspn(item, "0123456789.-");
    bool is_range =
        dots && dots != item && dots < rest && (!*rest || (*rest == ':' && !rest[strspn(rest, ":x0123456789.-")]));
    return is_range ? add_range(parameter, item, err) : add_value(parameter, item, err);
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
