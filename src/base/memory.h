/* memory.h: allocation that ends the process with EXIT_SYSTEM when memory runs out. Release with free. */
#ifndef BENCHDB_BASE_MEMORY_H
#define BENCHDB_BASE_MEMORY_H

#include <stdlib.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes on what a library allocated, or ends the process if that is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));
/* Zeroed. */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* NULL stays NULL. */
char *xstrdup(const char *text);
char *xstrndup(const char *text, size_t length) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
/* Frees *field and puts a copy of text, or NULL, there. */
void replace_text(char **field, const char *text);

/* A growing array: `ARRAY(double) values = {0}; *PUSH(values) = 1; free(values.items);` */
#define ARRAY(type)              \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

/* Appends an element, not initialised, and points to it. Earlier pointers into the array become invalid. */
#define PUSH(array)                                                                                           \
    ((array).items = array_make_room((array).items, (array).count, &(array).capacity, sizeof *(array).items), \
     &(array).items[(array).count++])

static inline void *array_make_room(void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    return xrealloc(items, *capacity, size);
}

#endif
