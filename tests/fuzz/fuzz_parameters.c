/* --param: a scan that is accepted has a value for each of its combinations. */
#include "plan/parameters.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = xstrndup((const char *)data, size);
    struct strings definitions = {0};
    struct scan scan;
    struct error err;
    strings_split(&definitions, text, '\n');
    if (scan_parse(&scan, &definitions, &err)) {
        if (!scan.combinations || scan.combinations > MAX_COMBINATIONS)
            abort();
        free(scan_fill(&scan, scan.combinations - 1, text));
    }
    scan_free(&scan);
    strings_free(&definitions);
    free(text);
    return 0;
}
