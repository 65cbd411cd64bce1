/* change_table.h: the table of `changes`. */
#ifndef BENCHDB_CHANGE_TABLE_H
#define BENCHDB_CHANGE_TABLE_H

#include "history/annotated.h"

/* For people, steps and newest runs come in separate tables; for programs, in one. */
void print_change_table(FILE *out, enum format format, const struct survey *survey);

#endif
