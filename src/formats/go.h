/* go.h: Go's units, for a format that has copied its results. */
#ifndef BENCHDB_FORMATS_GO_H
#define BENCHDB_FORMATS_GO_H

#include "formats/reader.h"

/* The name may point to `unit`. */
struct quantity go_quantity(const char *unit);

#endif
