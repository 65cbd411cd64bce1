/* symbols.h: names for ranges of addresses. */
#ifndef BENCHDB_MEASURE_PROFILE_SYMBOLS_H
#define BENCHDB_MEASURE_PROFILE_SYMBOLS_H

#include <stdint.h>

#include "base/memory.h"

struct symbol {
    uint64_t start, end;
    const char *raw; /* borrowed */
    int64_t rank;    /* of several with one start, the highest gives the name */
    char *name;      /* for people; owned, and NULL until it is needed */
    char *source;    /* the script that a JIT compiled it from; owned, or NULL */
};

/* Start from {0}, push the symbols, and sort. */
struct symbols {
    ARRAY(struct symbol) list;
};

void symbols_sort(struct symbols *symbols);
/* NULL if none holds the address. */
struct symbol *symbols_find(const struct symbols *symbols, uint64_t address);
void symbols_free(struct symbols *symbols);

/* The same for every build of a function: demangled, without parameters, Rust's hash, a symbol version or the
 * suffixes of a compiler's copies and pieces. The caller frees it. */
char *function_name(const char *symbol);

#endif
