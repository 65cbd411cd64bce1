/* A measured harness's stdout, Google Benchmark's console table above all. */
#include "formats/harness.h"
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct sink *sink = sink_in_memory();
    struct run *run = sink_begin_run(sink);
    struct execution execution = {.state = EXECUTION_COMPLETE};
    struct error err;
    harness_recognise((const char *)data, size);
    harness_read((const char *)data, size, run_benchmark(run, BENCHMARK_PROCESS, "BenchmarkA"),
                 run_add_execution(run, &execution), &err);
    sink_free(sink);
    return 0;
}
