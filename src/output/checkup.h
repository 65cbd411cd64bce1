/* checkup.h: what `doctor` found, on stdout. */
#ifndef BENCHDB_OUTPUT_CHECKUP_H
#define BENCHDB_OUTPUT_CHECKUP_H

#include "measure/host/checkup.h"
#include "output/table.h"

void print_checkup(const struct checkup *checkup, enum format format);

#endif
