/* embedded.h: text files compiled into the binary by cmake/Embed.cmake. */
#ifndef BENCHDB_BASE_EMBEDDED_H
#define BENCHDB_BASE_EMBEDDED_H

struct embedded_file {
    const char *name; /* without folder and extension */
    const char *text;
};

#endif
