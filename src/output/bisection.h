/* bisection.h: what a bisection found, and its steps, on stdout. */
#ifndef BENCHDB_OUTPUT_BISECTION_H
#define BENCHDB_OUTPUT_BISECTION_H

#include "model/bisection.h"
#include "output/style.h"

void print_bisection(const struct bisection_record *record, enum format format);

#endif
