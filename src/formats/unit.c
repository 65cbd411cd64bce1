#include "formats/unit.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

#define BITS "bits"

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
    {"", "bit", BITS, 1, 1},
    {"uJ µJ", "microjoule", "J", 1, 1e6},
    {"mJ", "millijoule", "J", 1, 1e3},
    {"J", "joule", "J", 1, 1},
};

struct si_prefix si_prefix_parse(const char *text)
{
    static const char multiples[] = "kMGTPEZY", fractions[] = "munpfazy";
    const char *found = *text ? strchr(multiples, *text == 'K' ? 'k' : *text) : NULL;
    if (found) {
        bool is_binary = text[1] == 'i' && (!isalpha((unsigned char)text[2]) || strchr("bB", text[2])); /* "Mitems" */
        return (struct si_prefix){1 + is_binary, (int)(found - multiples) + 1, is_binary};
    }
    found = *text ? strchr(fractions, *text) : NULL;
    return found ? (struct si_prefix){1, (int)(fractions - found) - 1, false} : (struct si_prefix){0};
}

double si_prefix_apply(struct si_prefix prefix, double value)
{
    double factor = pow(prefix.is_binary ? 1024 : 1000, abs(prefix.power));
    return prefix.power < 0 ? value / factor : value * factor;
}

static bool is_word(const char *word, const char *text, size_t length)
{
    size_t word_length = strlen(word);
    bool is_plural = length == word_length + 1 && (text[word_length] == 's' || text[word_length] == 'S');
    return (length == word_length || is_plural) && strncasecmp(text, word, word_length) == 0;
}

static bool is_spelling(const struct known_unit *unit, const char *text, size_t length)
{
    for (const char *symbol = unit->symbols; *symbol; symbol += strspn(symbol, " ")) {
        size_t symbol_length = strcspn(symbol, " ");
        if (symbol_length == length && (*unit->base == 's' ? strncasecmp : strncmp)(symbol, text, length) == 0)
            return true;
        symbol += symbol_length;
    }
    return is_word(unit->word, text, length);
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

/* A multiple counts only before a blank or a name that is known, since "keys/s" and "Tokens/s" have none. */
static struct si_prefix find_multiple(const char *text, size_t length, bool is_rate)
{
    static const char *const words[][2] = {{"kilo", "k"},  {"mega", "M"},  {"giga", "G"},  {"tera", "T"},
                                           {"kibi", "Ki"}, {"mebi", "Mi"}, {"gibi", "Gi"}, {"tebi", "Ti"}};
    static const char *const counted[] = {"op",  "req",   "request", "elem",  "item", "iter", "msg",  "message",
                                          "row", "event", "packet",  "token", "flop", "hash", "pixel"};
    struct si_prefix prefix = si_prefix_parse(text);
    for (size_t i = 0; length > 4 && i < COUNT_OF(words); i++) {
        if (strncasecmp(text, words[i][0], 4) == 0) {
            prefix = si_prefix_parse(words[i][1]);
            prefix.length = 4;
        }
    }
    if (prefix.power <= 0 || prefix.power > 4 || prefix.length > length)
        return (struct si_prefix){0};
    text += prefix.length;
    length -= prefix.length;
    const struct known_unit *unit = find_unit(text, length);
    bool counts = unit ? *unit->base != 's' && unit->divisor == 1
                       : is_rate && (!length || *text == ' ' || (length == 1 && *text == 'b'));
    for (size_t i = 0; is_rate && i < COUNT_OF(counted); i++)
        counts |= is_word(counted[i], text, length);
    prefix.length += strspn(text, " ");
    return counts ? prefix : (struct si_prefix){0};
}

static bool is_amount(const char *text)
{
    size_t length = strcspn(text, "/");
    return find_unit(text, length) || find_multiple(text, length, false).length;
}

/* The usual spelling of "Mbps", "QPS" and "ops per second", and the "ms" of "median ms"; else the text itself. */
static const char *respell(const char *text, char plain[UNIT_SIZE])
{
    static const char *const rates[][2] = {
        {"qps", "queries/s"}, {"rps", "requests/s"}, {"tps", "transactions/s"}, {"fps", "frames/s"}, {"iops", "ops/s"}};
    static const char *const statistics[] = {"mean ", "median ", "min ", "max ", "average ", "avg ", "total "};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        if (strcasecmp(text, rates[i][0]) == 0)
            return rates[i][1];
    }
    const char *rest = text + si_prefix_parse(text).length;
    if (strcasecmp(rest, "bps") == 0) {
        snprintf(plain, UNIT_SIZE, "%.*s/s", (int)(rest - text) + 1, text);
        return plain;
    }
    const char *space = strchr(text, ' '), *per = space ? strcasestr(text, " per ") : NULL;
    for (size_t i = 0; space && i < COUNT_OF(statistics); i++) {
        if (strncasecmp(text, statistics[i], strlen(statistics[i])) == 0 && is_amount(space + 1))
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
    text = respell(text + strspn(text, " "), plain);
    size_t length = strcspn(text, "/");
    const struct known_unit *amount = find_unit(text, length);
    const struct known_unit *per = text[length] ? find_unit(text + length + 1, strlen(text + length + 1)) : NULL;
    bool is_rate = per && strcmp(per->base, "s") == 0 && !(amount && strcmp(amount->base, "s") == 0);
    /* "ns/KB" stays as it is. A bit is the least of its kind, as an operation is. */
    bool converts = is_rate || !text[length] || !is_amount(text + length + 1) || (per && strcmp(per->base, BITS) == 0);
    struct si_prefix multiple = {0};
    if (!amount && converts) {
        multiple = find_multiple(text, length, is_rate);
        text += multiple.length;
        length -= multiple.length;
        amount = is_rate && length == 1 && *text == 'b' ? find_unit("bit", 3) : find_unit(text, length);
    }
    if (amount && converts) {
        bool is_cost = strcmp(amount->base, BITS) != 0; /* bits may be those of precision or of entropy */
        unit = (struct unit){"", amount->multiplier, amount->divisor, is_cost ? DIRECTION_LOWER : DIRECTION_NONE,
                             .is_known = true};
        text = amount->base;
        length = strlen(text);
    } else if (!is_rate) {
        length = strlen(text);
    }
    snprintf(unit.base, sizeof unit.base, "%.*s%s", (int)(length < 60 ? length : 60), text, is_rate ? "/s" : "");
    unit.multiple = multiple;
    unit.multiplier = multiple.length ? si_prefix_apply(multiple, unit.multiplier) : unit.multiplier;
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

bool unit_is_size(const struct unit *unit)
{
    return strcmp(unit->base, "B") == 0 || strcmp(unit->base, BITS) == 0;
}
