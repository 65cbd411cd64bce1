/* perf stat -j. One reader takes all three of perf's forms; the seeds lead the fuzzer to this one. */
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_import("perf", data, size);
}
