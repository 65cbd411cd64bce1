/* Google Benchmark's CSV and console. */
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import("google-benchmark", data, size);
}
