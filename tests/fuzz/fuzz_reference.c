/* Run references: whatever is accepted as a label must be read back as that label. */
#include <string.h>

#include "base/memory.h"
#include "plan/reference.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = xstrndup((const char *)data, size);
    struct run_reference reference;
    struct error err;
    bool parsed = parse_run_reference(text, &reference, &err);
    if (!label_fault(text) && !(parsed && reference.kind == REFERENCE_LABEL && strcmp(reference.name, text) == 0))
        abort();
    if (parsed)
        free(reference.name);
    free(text);
    return 0;
}
