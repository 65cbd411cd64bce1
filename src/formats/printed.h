/* printed.h: a value in running text. It is the whole number that was printed, in the unit printed after it, wherever
 * the user's expression happens to end. */
#ifndef BENCHDB_FORMATS_PRINTED_H
#define BENCHDB_FORMATS_PRINTED_H

#include "formats/reader.h"

/* What the group of an expression matched. */
struct matched_group {
    const char *text, *start, *end; /* the whole text, and the group in it */
    /* The expression spells a comma or colon on that side of the group, so there it separates fields. */
    bool starts_field, ends_field;
};

/* `declared` is the metric's unit as the user gave it, or "". Fails, as bad input, if the group has only a part of the
 * number, or if the printed unit is not one of this metric. */
bool read_printed_value(const struct matched_group *group, const char *metric, const char *declared, char decimal_mark,
                        struct quantity *quantity, double *value, struct error *err);

#endif
