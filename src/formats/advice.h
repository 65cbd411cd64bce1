/* advice.h: what to do about a known tool's output that benchdb does not read. */
#ifndef BENCHDB_FORMATS_ADVICE_H
#define BENCHDB_FORMATS_ADVICE_H

#include "formats/input.h"

/* NULL unless the start of the input gives such an output away. */
const char *advice_for(struct input *input);

#endif
