/* perf stat -x, as a file and as a collector's capture. */
#include "formats/perf_capture.h"
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct sink *sink = sink_in_memory();
    struct run *run = sink_begin_run(sink);
    struct perf_capture *capture = perf_capture_new(run, ',', size % 2);
    struct execution execution = {run_benchmark(run, BENCHMARK_PROCESS, "fuzz"), .state = EXECUTION_COMPLETE};
    struct error err;
    size_t rows;
    perf_capture_read(capture, (const char *)data, size, execution.benchmark, run_add_execution(run, &execution), true,
                      &rows, &err);
    perf_capture_free(capture);
    sink_free(sink);
    return fuzz_import("perf", data, size);
}
