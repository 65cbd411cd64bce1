/* A runtime's /tmp/perf-PID.map. */
#include "measure/profile/jit_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *in = size ? fmemopen((void *)data, size, "r") : NULL;
    if (!in)
        return 0;
    struct jit_map map = {0};
    jit_map_read(&map, in);
    if ((size_t)map.read_to > size)
        abort();
    jit_map_free(&map);
    fclose(in);
    return 0;
}
