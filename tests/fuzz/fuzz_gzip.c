/* gzip. It comes through a file, since text in memory has no NUL bytes. */
#include <sys/mman.h>
#include <unistd.h>

#include "formats/wrappers.h"
#include "importing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {.descriptor = memfd_create("input", 0)};
    struct error err = {0};
    if (write(input.descriptor, data, size) != (ssize_t)size ||
        (!remove_gzip(&input, &err) && err.status != EXIT_BAD_INPUT))
        abort();
    input_close(&input);
    return 0;
}
