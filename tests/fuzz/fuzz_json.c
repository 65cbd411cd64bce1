/* The JSON formats, and the recognition of every format. */
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import(NULL, data, size);
}
