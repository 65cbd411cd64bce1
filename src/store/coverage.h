/* coverage.h: which commits a history has. */
#ifndef BENCHDB_STORE_COVERAGE_H
#define BENCHDB_STORE_COVERAGE_H

#include "base/names.h"
#include "store/store.h"

/* Whether each of the benchmarks is in a complete mainline run of the commit on the machine. */
bool store_covers(struct store *store, const char *commit, const char *machine, const struct strings *benchmarks,
                  bool *covers, struct error *err);

#endif
