/* bar.h: a value as the length of a bar. */
#ifndef BENCHDB_OUTPUT_BAR_H
#define BENCHDB_OUTPUT_BAR_H

#include "base/number.h"

/* Up to ten cells, for a share from 0 to 1. Empty unless the share is positive. */
struct number_text bar_text(double share);

#endif
