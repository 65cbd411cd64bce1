#include "base/number.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "base/memory.h"

static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* Up to 15 digits and their power of ten are both exact doubles, so one division rounds as strtod does. */
static bool parse_short_decimal(const char *text, double *value)
{
    int64_t digits = 0;
    int count = 0, before_point = -1;
    for (; *text; text++) {
        if (*text == '.' && before_point < 0)
            before_point = count;
        else if (*text >= '0' && *text <= '9' && count++ < 15)
            digits = digits * 10 + (*text - '0');
        else
            return false;
    }
    *value = (double)digits / powers_of_ten[before_point < 0 ? 0 : count - before_point];
    return count > 0;
}

bool parse_number(const char *text, double *value)
{
    if (parse_short_decimal(text, value))
        return true;
    if (text[strspn(text, "0123456789+-.eE")])
        return false;
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

bool parse_integer(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return !text[strspn(text, "0123456789+-")] && end != text && !*end && !errno;
}

bool parse_duration(const char *text, double *seconds)
{
    static const struct {
        const char *suffix;
        double seconds;
    } units[] = {{"us", 1e-6}, {"ms", 1e-3}, {"min", 60}, {"sec", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    if (parse_number(text, seconds))
        return *seconds >= 0;
    *seconds = 0;
    do {
        char *end;
        double amount = strtod(text, &end);
        if (end == text || end != text + strspn(text, "0123456789."))
            return false;
        end += strspn(end, " ");
        size_t unit = 0;
        while (strncmp(end, units[unit].suffix, strlen(units[unit].suffix)) != 0) {
            if (++unit == COUNT_OF(units))
                return false;
        }
        *seconds += amount * units[unit].seconds;
        text = end + strlen(units[unit].suffix);
    } while (*text);
    return isfinite(*seconds);
}

static void print_digits(bool negative, uint64_t digits, size_t decimals, char *text)
{
    char reversed[32];
    size_t length = 0;
    for (; digits || length <= decimals; digits /= 10)
        reversed[length++] = (char)('0' + digits % 10);
    if (negative)
        *text++ = '-';
    while (length) {
        if (length == decimals)
            *text++ = '.';
        *text++ = reversed[--length];
    }
    *text = '\0';
}

struct number_text whole_number(int64_t value)
{
    struct number_text number;
    print_digits(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0, number.text);
    return number;
}

/* Ten times faster than printf for the usual sizes. A long double's spare bits show whether rounding to 15, 16 or 17
 * digits stays clearly nearer to this double than to its neighbours. */
static bool print_usual_size(double value, char *text)
{
    double size = fabs(value);
    if (LDBL_MANT_DIG < 64 || !(size >= 1e-10 && size < 1e15))
        return false;
    size_t decimals = (size_t)MAX(0, 14 - (int)floor(log10(size)));
    long double scale = (long double)powers_of_ten[decimals / 2] * powers_of_ten[decimals - decimals / 2];
    for (; size * scale < 1e18; decimals++, scale *= 10) {
        long double scaled = size * scale;
        uint64_t digits = (uint64_t)llrintl(scaled);
        long double error = fabsl(scaled - digits), gap = (size - nextafter(size, 0)) * scale;
        if (error > 0.525 * gap)
            continue;
        if (error > 0.475 * gap)
            return false;
        for (; decimals && digits % 10 == 0; digits /= 10)
            decimals--;
        print_digits(value < 0, digits, decimals, text);
        return true;
    }
    return false;
}

struct number_text exact_number(double value)
{
    if (fabs(value) < 1e15 && value == (double)(int64_t)value)
        return whole_number((int64_t)value);
    struct number_text number;
    if (print_usual_size(value, number.text))
        return number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

struct number_text scaled_number(double value, const char *unit)
{
    static const char *const prefixes[] = {"p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
    enum { PLAIN = 4 };
    struct number_text number = {"-"};
    if (!isfinite(value))
        return number;
    bool has_fractions = strcmp(unit, "s") == 0 || strcmp(unit, "J") == 0 || strcmp(unit, "W") == 0;
    bool has_multiples = strcmp(unit, "s") != 0 && strcmp(unit, "%") != 0 && (*unit || fabs(value) >= 1e5);
    size_t prefix = PLAIN;
    for (; has_multiples && fabs(value) >= 999.95 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        value /= 1000;
    for (; has_fractions && value != 0 && fabs(value) < 0.99995 && prefix > 0; prefix--)
        value *= 1000;
    double size = fabs(value);
    char digits[24];
    if (size >= 1e9 || (size < 0.1 && size > 0))
        snprintf(digits, sizeof digits, "%.3g", value);
    else if (size >= 999.95 || size == 0 || (prefix == PLAIN && !has_fractions && size == rint(size)))
        snprintf(digits, sizeof digits, "%.0f", value);
    else
        snprintf(digits, sizeof digits, "%.*f", size >= 99.995 ? 1 : size >= 9.9995 ? 2 : 3, value);
    const char *before = *unit || prefix != PLAIN ? " " : "";
    bool is_word = prefix != PLAIN && strlen(unit) > 1 && strcmp(unit, "B/s") != 0 && strcmp(unit, "Hz") != 0;
    snprintf(number.text, sizeof number.text, "%s%s%s%s%.32s", digits, before, prefixes[prefix], is_word ? " " : "",
             unit);
    return number;
}

struct number_text local_time(double unix_seconds)
{
    struct number_text text;
    struct tm date;
    if (!(fabs(unix_seconds) < 1e11) || !localtime_r(&(time_t){(time_t)unix_seconds}, &date))
        return exact_number(unix_seconds);
    strftime(text.text, sizeof text.text, "%Y-%m-%d %H:%M", &date);
    return text;
}

struct number_text change_text(double ratio)
{
    struct number_text out = {"?"};
    if (!isfinite(ratio))
        return out;
    double percent = 100 * (ratio - 1);
    int digits = (ratio > 0 && ratio < 0.01) || fabs(percent) < 0.1 ? 2 : fabs(percent) < 1000;
    if (ratio == 1)
        snprintf(out.text, sizeof out.text, "0.0%%");
    else if (fabs(percent) < 1e7)
        snprintf(out.text, sizeof out.text, "%+.*f%%", digits, percent);
    else
        snprintf(out.text, sizeof out.text, "%+.1e%%", percent);
    return out;
}
