#include "base/files.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

char *read_small_file(const char *format, ...)
{
    char path[PATH_MAX], text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    ssize_t length = read(fd, text, sizeof text);
    close(fd);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return length < 0 ? NULL : xstrndup(text, length);
}

void list_folder(struct strings *names, const char *format, ...)
{
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            strings_add(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

bool read_whole_file(int fd, struct buffer *out)
{
    enum { CHUNK = 1 << 16 };
    for (off_t offset = 0;;) {
        ssize_t got = pread(fd, buffer_reserve(out, CHUNK), CHUNK, offset);
        buffer_set_length(out, out->length + (got > 0 ? got : 0));
        if (got <= 0)
            return got == 0;
        offset += got;
    }
}
