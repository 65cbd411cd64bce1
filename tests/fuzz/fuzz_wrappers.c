/* A log's prefixes and the events of `go test -json`. */
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import(NULL, data, size);
}
