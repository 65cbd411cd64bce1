/* change_table.h: the table of `changes`. */
#ifndef BENCHDB_OUTPUT_CHANGE_TABLE_H
#define BENCHDB_OUTPUT_CHANGE_TABLE_H

#include "output/change_point.h"

/* For people, steps and newest runs come in separate tables; for programs, in one. */
void print_change_table(FILE *out, enum format format, const struct annotated_history *annotated);

#endif
