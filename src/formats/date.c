#include "formats/date.h"

#include <math.h>
#include <time.h>

#include "base/number.h"
#include "formats/text.h"

static const char *read_zone(const char *text, double *seconds)
{
    struct tm zone = {0};
    text = skip_blanks(text);
    if (after_prefix(text, "UTC") || after_prefix(text, "GMT"))
        text = skip_blanks(text + 3);
    const char *end = *text ? strptime(text, "%z", &zone) : NULL;
    *seconds -= (double)zone.tm_gmtoff;
    return end ? end : text;
}

/* Adds "15:04[:05[.123]] [PM] [zone]" to *seconds. Returns what follows, or NULL. */
static const char *read_clock(const char *text, double *seconds)
{
    struct tm clock = {0};
    const char *end = strptime(text, "%H:%M:%S", &clock);
    if (!end && !(end = strptime(text, "%H:%M", &clock)) && !(end = strptime(text, "%H%M%S", &clock)))
        return NULL;
    if ((*end == '.' || *end == ',') && is_digit(end[1])) {
        double weight = 1, fraction = 0;
        for (end++; is_digit(*end); end++)
            fraction += (*end - '0') * (weight /= 10);
        *seconds += fraction;
    }
    end += *end == ',' || *end == '.' ? 0 : group_separator_length(end);
    bool is_pm = strncasecmp(end, "PM", 2) == 0;
    if (is_pm || strncasecmp(end, "AM", 2) == 0) {
        clock.tm_hour = clock.tm_hour % 12 + (is_pm ? 12 : 0);
        end += 2;
    }
    *seconds += clock.tm_hour * 3600 + clock.tm_min * 60 + clock.tm_sec;
    return read_zone(end, seconds);
}

static bool add_day(struct tm day, double *seconds)
{
    int day_of_month = day.tm_mday;
    *seconds += (double)timegm(&day);
    return day.tm_mday == day_of_month && day.tm_year >= 70;
}

/* The pattern is strptime's, with any of "-/. " for a dash. */
static bool read_pattern(const char *text, const char *pattern, double *seconds)
{
    char plain[80];
    size_t length = strlen(text);
    if (length >= sizeof plain)
        return false;
    memcpy(plain, text, length + 1);
    char *dash = plain;
    for (const char *c = pattern; (c = strchr(c, '-')) && (dash = strpbrk(dash, "-/. ")); c++)
        *dash++ = '-';
    struct tm day = {0};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    const char *end = strptime(plain, pattern, &day);
#pragma GCC diagnostic pop
    *seconds = 0;
    if (!end || is_digit(*end))
        return false;
    end += strspn(end, "T_, ");
    if (*end && !(end = read_clock(end, seconds)))
        return false;
    return !*skip_blanks(end) && add_day(day, seconds);
}

static bool read_patterns(const char *text, const char *const *patterns, double *seconds)
{
    for (; *patterns; patterns++) {
        if (read_pattern(text, *patterns, seconds))
            return true;
    }
    return false;
}

/* "Sun Dec  3 10:27:03 2023", with a zone before or after the year as date and git print it. */
static bool read_ctime(const char *text, double *seconds)
{
    struct tm day = {0};
    *seconds = 0;
    const char *end = strptime(text, "%a %b %d ", &day);
    if (!end || !(end = read_clock(end, seconds)) || !(end = strptime(end, " %Y", &day)))
        return false;
    return !*read_zone(end, seconds) && add_day(day, seconds);
}

static const char *const day_first[] = {"%d-%m-%Y", "%d-%m-%y", NULL};
static const char *const month_first[] = {"%m-%d-%Y", "%m-%d-%y", NULL};

enum date_order date_order_shown(const char *text)
{
    double seconds;
    bool fits_day_first = read_patterns(text, day_first, &seconds);
    if (fits_day_first && text[count_digits(text)] == '.')
        return DATE_DAY_FIRST;
    if (fits_day_first == read_patterns(text, month_first, &seconds))
        return DATE_ORDER_UNKNOWN;
    return fits_day_first ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
}

static bool read_count_of_seconds(const char *text, double *seconds, struct error *err)
{
    if (*seconds >= 20000 && *seconds < 80000)
        return error_input(err, "'%s' could be a spreadsheet's day number or Unix seconds; write it as YYYY-MM-DD",
                           text);
    for (int step = 0; step < 3 && *seconds >= 1e11; step++)
        *seconds /= 1000; /* milliseconds, microseconds or nanoseconds */
    return (*seconds >= 0 && *seconds < 1e11) || error_input(err, "'%s' is not a date", text);
}

bool parse_date(const char *text, enum date_order order, double *seconds, struct error *err)
{
    static const char *const unambiguous[] = {"%Y-%m-%d",  "%d-%b-%Y",     "%d-%b-%y",      "%b %d, %Y",   "%b %d %Y",
                                              "%d. %b %Y", "%a, %d %b %Y", "%a, %b %d, %Y", "%a %d %b %Y", "%Y-%b-%d",
                                              NULL};
    if (read_patterns(text, unambiguous, seconds) || read_ctime(text, seconds) ||
        (count_digits(text) == 8 && read_pattern(text, "%Y%m%d", seconds)))
        return true;
    if (parse_number(text, seconds))
        return read_count_of_seconds(text, seconds, err);
    enum date_order shown = date_order_shown(text);
    double other;
    if (!read_patterns(text, (shown ? shown : order) == DATE_MONTH_FIRST ? month_first : day_first, seconds))
        return error_input(err, "'%s' is not a date; write it as YYYY-MM-DD [HH:MM:SS] or in Unix seconds", text);
    if (!shown && !order && read_patterns(text, month_first, &other) && fabs(other - *seconds) > 1)
        return error_input(err, "'%s' could have its day or its month first; write it as YYYY-MM-DD", text);
    return true;
}
