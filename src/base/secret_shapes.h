/* secret_shapes.h: what a secret looks like. Private to secrets.c. */
#ifndef BENCHDB_BASE_SECRET_SHAPES_H
#define BENCHDB_BASE_SECRET_SHAPES_H

#include "base/secrets.h"

struct span {
    const char *start, *end;
};

struct spans {
    ARRAY(struct span) list;
};

/* Whether this is a secret when it is the value of a variable, option or parameter of this name. */
bool is_secret_value(struct span name, struct span value);
/* Appends the parts of a command line or a message that their context or their form shows to be secrets. */
void find_secret_shapes(const char *text, struct spans *found);

#endif
