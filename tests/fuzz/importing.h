/* importing.h: what the fuzzers of the readers share. */
#ifndef BENCHDB_FUZZ_IMPORTING_H
#define BENCHDB_FUZZ_IMPORTING_H

#include <stdint.h>
#include <stdlib.h>

#include "formats/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever the bytes, reading either succeeds or says what is wrong with them. A NULL format is recognised. */
static inline int fuzz_import(const char *format, const uint8_t *data, size_t size)
{
    struct import_options options = {.format = format, .direction = DIRECTION_NONE};
    struct sink *sink = sink_in_memory();
    struct import *import = import_begin(sink, &options);
    struct input input;
    struct error err = {0};
    input_from_memory(&input, (const char *)data, size);
    if (!import_input(import, &input, &err) && (err.status != EXIT_BAD_INPUT || !*err.message))
        abort();
    input_close(&input);
    import_free(import);
    sink_free(sink);
    return 0;
}

#endif
