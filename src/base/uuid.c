#include "base/uuid.h"

#include <stdlib.h>
#include <xxhash.h>

static struct uuid uuid_of_version(const unsigned char bytes[16], unsigned version)
{
    struct uuid uuid = {0};
    char *next = uuid.text;
    for (int i = 0; i < 16; i++) {
        unsigned byte = i == 6 ? (bytes[i] & 0x0fU) | version << 4 : i == 8 ? (bytes[i] & 0x3fU) | 0x80 : bytes[i];
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *next++ = '-';
        *next++ = "0123456789abcdef"[byte >> 4];
        *next++ = "0123456789abcdef"[byte & 15];
    }
    return uuid;
}

struct uuid uuid_random(void)
{
    unsigned char bytes[16];
    arc4random_buf(bytes, sizeof bytes);
    return uuid_of_version(bytes, 4);
}

struct uuid uuid_from_bytes(const unsigned char bytes[16])
{
    return uuid_of_version(bytes, 8);
}

struct uuid uuid_successor(const struct uuid *uuid)
{
    XXH128_canonical_t bytes;
    XXH128_canonicalFromHash(&bytes, XXH3_128bits(uuid->text, sizeof uuid->text - 1));
    return uuid_from_bytes(bytes.digest);
}
