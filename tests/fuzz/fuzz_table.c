/* The plain table, with its numbers and dates. */
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import("table", data, size);
}
