/* The numbers and units that --extract finds, and its short expressions. */
#include "formats/extract.h"
#include "formats/harness.h"
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const given[] = {"latency:ms=Latency +([0-9.]+)", "each:req/s=Req/Sec (.*)",
                                        "rate=sec:\\s(\\S+)"};
    struct sink *sink = sink_in_memory();
    struct run *run = sink_begin_run(sink);
    struct execution execution = {.state = EXECUTION_COMPLETE};
    struct error err;
    for (size_t i = 0; i <= COUNT_OF(given); i++) {
        struct strings extractions = {0};
        /* A long one may take the C library any time to compile. */
        char *start = xstrndup((const char *)data, size < 12 ? size : 12), *own = xasprintf("own=%s", start);
        strings_add(&extractions, i < COUNT_OF(given) ? given[i] : own);
        if (i < COUNT_OF(given))
            harness_extract((const char *)data, size, &extractions, run_benchmark(run, BENCHMARK_PROCESS, "a"),
                            run_add_execution(run, &execution), &err);
        else if (!strchr(own, '{'))
            check_extractions(&extractions, &err);
        strings_free(&extractions);
        free(start);
        free(own);
    }
    sink_free(sink);
    return 0;
}
