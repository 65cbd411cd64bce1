/* A function's costs as a database holds them. What unpacks must come back the same from packing it. */
#include "model/profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct profile_function first = {0}, second = {0};
    struct buffer packed = {0};
    if (profile_unpack_costs(&first, data, size)) {
        profile_pack_costs(&first, &packed);
        if (!profile_unpack_costs(&second, (const unsigned char *)buffer_text(&packed), packed.length) ||
            second.costs.count != first.costs.count ||
            (first.costs.count &&
             memcmp(first.costs.items, second.costs.items, first.costs.count * sizeof(uint64_t)) != 0))
            abort();
    }
    buffer_free(&packed);
    free(first.costs.items);
    free(second.costs.items);
    return 0;
}
