#include "model/caveat.h"

#include "base/buffer.h"

#define NAME(constant, name, bearing) name,
#define BEARING(constant, name, bearing) bearing,
const char *const caveat_names[] = {CAVEAT_KINDS(NAME) NULL};
const unsigned caveat_bearings[] = {CAVEAT_KINDS(BEARING)};

void caveats_add(struct caveats *caveats, enum caveat_kind kind, const char *benchmark, const char *metric,
                 const char *format, ...)
{
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    *PUSH(*caveats) = (struct caveat){kind, xstrdup(benchmark), xstrdup(metric), buffer_take(&message)};
}

bool caveats_have(const struct caveats *caveats, enum caveat_kind kind)
{
    for (size_t i = 0; i < caveats->count; i++)
        if (caveats->items[i].kind == kind)
            return true;
    return false;
}

void caveats_free(struct caveats *caveats)
{
    for (size_t i = 0; i < caveats->count; i++) {
        free(caveats->items[i].benchmark);
        free(caveats->items[i].metric);
        free(caveats->items[i].message);
    }
    free(caveats->items);
}
