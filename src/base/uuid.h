/* uuid.h: identities that hold across files. */
#ifndef BENCHDB_BASE_UUID_H
#define BENCHDB_BASE_UUID_H

struct uuid {
    char text[37]; /* empty for none */
};

struct uuid uuid_random(void);
/* The same bytes, such as a 128-bit hash, always give the same identity. */
struct uuid uuid_from_bytes(const unsigned char bytes[16]);
/* The identity of the next thing that is just like this one. */
struct uuid uuid_successor(const struct uuid *uuid);

#endif
