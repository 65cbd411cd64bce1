/* date.h: dates as tools and people write them. */
#ifndef BENCHDB_FORMATS_DATE_H
#define BENCHDB_FORMATS_DATE_H

#include "base/error.h"

enum date_order { DATE_ORDER_UNKNOWN, DATE_DAY_FIRST, DATE_MONTH_FIRST }; /* of 01/02/2024 */

/* Reads ISO 8601, Unix seconds, "2 Jan 2024", "Jan 2, 2024 3:04 PM", "02.01.2024" and the like, as Unix seconds.
 * Without a zone the time is UTC, so that a file gives the same history everywhere. Fails, as bad input, on anything
 * else and on a date that could be read two ways. */
bool parse_date(const char *text, enum date_order order, double *seconds, struct error *err);
/* The order that this date must be in, as 13/02/2024 must. */
enum date_order date_order_shown(const char *text);

struct period {
    double start, end; /* Unix seconds; the end is not part of it */
};

/* The day, minute or second that a user's date names. Without a zone it is local, as the times that benchdb prints
 * are. Where the clock shows it twice, the period takes in both. */
bool parse_local_period(const char *text, struct period *period, struct error *err);

#endif
