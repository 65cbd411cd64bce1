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
    for (;;) {
        struct input input;
        struct error err = {0};
        input_from_memory(&input, (const char *)data, size);
        bool ok = import_input(import, &input, &err);
        input_close(&input);
        if (!ok && (err.status != EXIT_BAD_INPUT || !*err.message))
            abort();
        if (!ok || !import_must_restart(import))
            break;
        sink_free(sink);
        import_restart(import, sink = sink_in_memory());
    }
    import_free(import);
    sink_free(sink);
    return 0;
}

#endif
