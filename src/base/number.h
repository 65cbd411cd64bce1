/* number.h: numbers to and from text, always with a decimal point. */
#ifndef BENCHDB_BASE_NUMBER_H
#define BENCHDB_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Each parser accepts the whole text or nothing. */
/* A finite decimal number. */
bool parse_number(const char *text, double *value);
bool parse_integer(const char *text, int64_t *value);
/* "90", "1.5s", "200ms", "2m", "1h30m": seconds. */
bool parse_duration(const char *text, double *seconds);

/* Returned by value, so that a call can be an argument: `printf("%s", exact_number(x).text)`. */
struct number_text {
    char text[64];
};

struct number_text whole_number(int64_t value);
/* Reads back as exactly this value, without needless digits. */
struct number_text exact_number(double value);
/* For people: "12.34 ms", "1.500 MB", "4.210 G" for a count, "-" for NaN. The unit is a base unit. */
struct number_text scaled_number(double value, const char *unit);
/* "+4.2%", "-50.0%" or "+1130%"; "?" if there is no such ratio. */
struct number_text change_text(double ratio);
/* "2031-05-17 09:30" in the local time zone. */
struct number_text local_time(double unix_seconds);

/* How many decimals a ratio of 1 or more is printed with. */
static inline int ratio_digits(double ratio)
{
    return ratio < 1.05 ? 3 : ratio < 10 ? 2 : ratio < 100;
}

#endif
