#include "formats/date.h"

#include <math.h>
#include <time.h>

#include "base/number.h"
#include "formats/text.h"

#define DAY 86400

struct written_date {
    double seconds; /* as if in UTC, when it has no zone */
    double length;  /* of its last field, in seconds */
    bool has_zone;
};

static const char *read_zone(const char *text, struct written_date *date)
{
    struct tm zone = {0};
    text = skip_blanks(text);
    bool is_named = after_prefix(text, "UTC") || after_prefix(text, "GMT");
    if (is_named)
        text = skip_blanks(text + 3);
    const char *end = *text ? strptime(text, "%z", &zone) : NULL;
    date->seconds -= (double)zone.tm_gmtoff;
    date->has_zone |= is_named || end;
    return end ? end : text;
}

/* Adds "15:04[:05[.123]] [PM] [zone]" to the date. Returns what follows, or NULL. */
static const char *read_clock(const char *text, struct written_date *date)
{
    struct tm clock = {0};
    const char *end = strptime(text, "%H:%M:%S", &clock);
    date->length = 1;
    if (!end && (end = strptime(text, "%H:%M", &clock)))
        date->length = 60;
    if (!end && !(end = strptime(text, "%H%M%S", &clock)))
        return NULL;
    if ((*end == '.' || *end == ',') && is_digit(end[1])) {
        double weight = 1, fraction = 0;
        for (end++; is_digit(*end); end++)
            fraction += (*end - '0') * (weight /= 10);
        date->seconds += fraction;
    }
    end += *end == ',' || *end == '.' ? 0 : group_separator_length(end);
    bool is_pm = strncasecmp(end, "PM", 2) == 0;
    if (is_pm || strncasecmp(end, "AM", 2) == 0) {
        clock.tm_hour = clock.tm_hour % 12 + (is_pm ? 12 : 0);
        end += 2;
    }
    date->seconds += clock.tm_hour * 3600 + clock.tm_min * 60 + clock.tm_sec;
    return read_zone(end, date);
}

static bool add_day(struct tm day, struct written_date *date)
{
    int day_of_month = day.tm_mday;
    date->seconds += (double)timegm(&day);
    return day.tm_mday == day_of_month && day.tm_year >= 70;
}

/* The pattern is strptime's, with any of "-/. " for a dash. */
static bool read_pattern(const char *text, const char *pattern, struct written_date *date)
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
    *date = (struct written_date){.length = DAY};
    if (!end || is_digit(*end))
        return false;
    end += strspn(end, "T_, ");
    if (*end && !(end = read_clock(end, date)))
        return false;
    return !*skip_blanks(end) && add_day(day, date);
}

static bool read_patterns(const char *text, const char *const *patterns, struct written_date *date)
{
    for (; *patterns; patterns++) {
        if (read_pattern(text, *patterns, date))
            return true;
    }
    return false;
}

/* "Sun Dec  3 10:27:03 2023", with a zone before or after the year as date and git print it. */
static bool read_ctime(const char *text, struct written_date *date)
{
    struct tm day = {0};
    *date = (struct written_date){.length = DAY};
    const char *end = strptime(text, "%a %b %d ", &day);
    if (!end || !(end = read_clock(end, date)) || !(end = strptime(end, " %Y", &day)))
        return false;
    return !*read_zone(end, date) && add_day(day, date);
}

static const char *const day_first[] = {"%d-%m-%Y", "%d-%m-%y", NULL};
static const char *const month_first[] = {"%m-%d-%Y", "%m-%d-%y", NULL};

enum date_order date_order_shown(const char *text)
{
    struct written_date date;
    bool fits_day_first = read_patterns(text, day_first, &date);
    if (fits_day_first && text[count_digits(text)] == '.')
        return DATE_DAY_FIRST;
    if (fits_day_first == read_patterns(text, month_first, &date))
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

static bool read_date(const char *text, enum date_order order, struct written_date *date, struct error *err)
{
    static const char *const unambiguous[] = {"%Y-%m-%d",    "%d-%b-%Y",  "%d-%b-%y",     "%b %d, %Y",
                                              "%b %d %Y",    "%d. %b %Y", "%a, %d %b %Y", "%a, %b %d, %Y",
                                              "%a %d %b %Y", "%Y-%b-%d",  "%d-%bt-%Y", /* "Sept", as in the report */
                                              NULL};
    if (read_patterns(text, unambiguous, date) || read_ctime(text, date) ||
        (count_digits(text) == 8 && read_pattern(text, "%Y%m%d", date)))
        return true;
    *date = (struct written_date){.length = 1, .has_zone = true};
    if (parse_number(text, &date->seconds))
        return read_count_of_seconds(text, &date->seconds, err);
    enum date_order shown = date_order_shown(text);
    struct written_date other;
    if (!read_patterns(text, (shown ? shown : order) == DATE_MONTH_FIRST ? month_first : day_first, date))
        return error_input(err, "'%s' is not a date; write it as YYYY-MM-DD [HH:MM:SS] or in Unix seconds", text);
    if (!shown && !order && read_patterns(text, month_first, &other) && fabs(other.seconds - date->seconds) > 1)
        return error_input(err, "'%s' could have its day or its month first; write it as YYYY-MM-DD", text);
    return true;
}

bool parse_date(const char *text, enum date_order order, double *seconds, struct error *err)
{
    struct written_date date;
    if (!read_date(text, order, &date, err))
        return false;
    *seconds = date.seconds;
    return true;
}

static double local_offset(double unix_seconds)
{
    struct tm local = {0};
    localtime_r(&(time_t){(time_t)unix_seconds}, &local);
    return (double)local.tm_gmtoff;
}

/* When the local clock shows this. Set back, it does so twice, and mktime would take either. */
static double when_clock_shows(double clock, bool last)
{
    double old = local_offset(clock - DAY), new = local_offset(clock + DAY);
    bool fits_old = local_offset(clock - old) == old, fits_new = local_offset(clock - new) == new;
    return clock - (fits_new && (last || !fits_old) ? new : old);
}

bool parse_local_period(const char *text, struct period *period, struct error *err)
{
    struct written_date date;
    if (!read_date(text, DATE_ORDER_UNKNOWN, &date, err))
        return false;
    double last_second = floor(date.seconds) + date.length - 1;
    period->start = date.has_zone ? date.seconds : when_clock_shows(date.seconds, false);
    period->end = (date.has_zone ? last_second : when_clock_shows(last_second, true)) + 1;
    return true;
}
