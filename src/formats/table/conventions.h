/* conventions.h: how a table writes numbers and dates. One cell may not tell, so all are looked at first. */
#ifndef BENCHDB_FORMATS_TABLE_CONVENTIONS_H
#define BENCHDB_FORMATS_TABLE_CONVENTIONS_H

#include "formats/date.h"

/* Start from {.separator = ...}. */
struct conventions {
    char separator;
    bool shows_dot, shows_comma; /* as the decimal mark */
    bool shows_day_first, shows_month_first;
};

void conventions_learn_number(struct conventions *conventions, const char *text);
void conventions_learn_date(struct conventions *conventions, const char *text);
/* Both fail, as bad input, on what is no number or date, or could be read two ways. */
bool conventions_read_number(const struct conventions *conventions, const char *text, double *value, struct error *err);
bool conventions_read_date(const struct conventions *conventions, const char *text, double *seconds, struct error *err);

#endif
