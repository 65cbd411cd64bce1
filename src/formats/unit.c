#include "formats/unit.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

struct known_unit {
    const char *symbols; /* letter case matters except in a time: Mb is not MB */
    const char *word;    /* in any case, singular or plural */
    const char *base;
    double multiplier, divisor;
};

static const struct known_unit known_units[] = {
    {"ps", "picosecond", "s", 1, 1e12},
    {"ns nsec nsecs nanos", "nanosecond", "s", 1, 1e9},
    {"us µs μs usec usecs micros", "microsecond", "s", 1, 1e6},
    {"ms msec msecs millis", "millisecond", "s", 1, 1e3},
    {"s sec secs", "second", "s", 1, 1},
    {"min mins", "minute", "s", 60, 1},
    {"h hr", "hour", "s", 3600, 1},
    {"B", "byte", "B", 1, 1},
    {"kB KB", "kilobyte", "B", 1e3, 1},
    {"MB", "megabyte", "B", 1e6, 1},
    {"GB", "gigabyte", "B", 1e9, 1},
    {"TB", "terabyte", "B", 1e12, 1},
    {"KiB kiB", "kibibyte", "B", 0x1p10, 1},
    {"MiB", "mebibyte", "B", 0x1p20, 1},
    {"GiB", "gibibyte", "B", 0x1p30, 1},
    {"TiB", "tebibyte", "B", 0x1p40, 1},
    {"uJ µJ", "microjoule", "J", 1, 1e6},
    {"mJ", "millijoule", "J", 1, 1e3},
    {"J", "joule", "J", 1, 1},
    {"kJ", "kilojoule", "J", 1e3, 1},
};

static bool is_spelling(const struct known_unit *unit, const char *text, size_t length)
{
    for (const char *symbol = unit->symbols; *symbol; symbol += strspn(symbol, " ")) {
        size_t symbol_length = strcspn(symbol, " ");
        if (symbol_length == length && (*unit->base == 's' ? strncasecmp : strncmp)(symbol, text, length) == 0)
            return true;
        symbol += symbol_length;
    }
    size_t word_length = strlen(unit->word);
    bool is_plural = length == word_length + 1 && (text[word_length] == 's' || text[word_length] == 'S');
    return (length == word_length || is_plural) && strncasecmp(text, unit->word, word_length) == 0;
}

static const struct known_unit *find_unit(const char *text, size_t length)
{
    for (; length && *text == ' '; length--)
        text++;
    while (length && (text[length - 1] == ' ' || text[length - 1] == '.'))
        length--;
    for (size_t i = 0; i < COUNT_OF(known_units); i++) {
        if (is_spelling(&known_units[i], text, length))
            return &known_units[i];
    }
    return NULL;
}

/* The usual spelling of "QPS" and "ops per second", and the "ms" of "median ms"; else the text itself. */
static const char *respell(const char *text, char plain[UNIT_SIZE])
{
    static const char *const rates[][2] = {
        {"qps", "queries/s"}, {"rps", "requests/s"}, {"tps", "transactions/s"}, {"fps", "frames/s"}, {"iops", "ops/s"}};
    static const char *const statistics[] = {"mean ", "median ", "min ", "max ", "average ", "avg ", "total "};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        if (strcasecmp(text, rates[i][0]) == 0)
            return rates[i][1];
    }
    const char *space = strchr(text, ' '), *per = space ? strcasestr(text, " per ") : NULL;
    for (size_t i = 0; space && i < COUNT_OF(statistics); i++) {
        if (strncasecmp(text, statistics[i], strlen(statistics[i])) == 0 && find_unit(space, strcspn(space, "/")))
            return space + 1;
    }
    if (!per || !find_unit(per + strlen(" per"), strlen(per + strlen(" per"))))
        return text;
    snprintf(plain, UNIT_SIZE, "%.*s/%.20s", (int)(per - text < 40 ? per - text : 40), text, per + strlen(" per "));
    return plain;
}

struct unit unit_parse(const char *text)
{
    struct unit unit = {.multiplier = 1, .divisor = 1, .direction = DIRECTION_NONE};
    char plain[UNIT_SIZE];
    text = respell(text, plain);
    size_t length = strcspn(text, "/");
    const struct known_unit *amount = find_unit(text, length);
    const struct known_unit *per = text[length] ? find_unit(text + length + 1, strlen(text + length + 1)) : NULL;
    bool is_rate = per && strcmp(per->base, "s") == 0 && !(amount && strcmp(amount->base, "s") == 0);
    if (amount && (is_rate || !per)) {
        unit = (struct unit){"", amount->multiplier, amount->divisor, DIRECTION_LOWER, true};
        text = amount->base;
        length = strlen(text);
    } else if (!is_rate) {
        length = strlen(text);
    }
    snprintf(unit.base, sizeof unit.base, "%.*s%s", (int)(length < 60 ? length : 60), text, is_rate ? "/s" : "");
    if (is_rate) {
        unit.multiplier *= per->divisor;
        unit.divisor *= per->multiplier;
        unit.direction = DIRECTION_HIGHER;
        unit.is_known = true;
    }
    return unit;
}

bool unit_is_time(const struct unit *unit)
{
    return strcmp(unit->base, "s") == 0;
}
