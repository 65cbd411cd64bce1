#include "measure/launch/replies.h"

#include <unistd.h>

#include "measure/launch/descendants.h"

enum { CHUNK = 8192 };

void replies_add(struct replies *replies, enum reply_kind kind, const void *bytes, size_t length)
{
    static const char padding[8];
    struct reply reply = {kind, (uint32_t)length};
    buffer_add(&replies->pending, &reply, sizeof reply);
    buffer_add(&replies->pending, bytes, length);
    buffer_add(&replies->pending, padding, padded(length) - length);
    if (replies->pending.length >= CHUNK)
        replies_flush(replies);
}

void replies_add_file(struct replies *replies, enum reply_kind kind, int fd, size_t limit)
{
    char chunk[CHUNK];
    ssize_t got;
    for (size_t offset = 0; offset <= limit && (got = pread(fd, chunk, sizeof chunk, (off_t)offset)) > 0; offset += got)
        replies_add(replies, kind, chunk, got);
}

void replies_flush(struct replies *replies)
{
    size_t length = replies->pending.length;
    if (!length)
        return;
    if (write(replies->fd, replies->pending.data, length) != (ssize_t)length)
        exit_with_descendants();
    buffer_set_length(&replies->pending, 0);
}

off_t replies_mark(struct replies *replies)
{
    replies_flush(replies);
    return lseek(replies->fd, 0, SEEK_CUR);
}

void replies_take_back(struct replies *replies, off_t mark)
{
    replies_flush(replies);
    if (ftruncate(replies->fd, mark) != 0 || lseek(replies->fd, mark, SEEK_SET) != mark)
        exit_with_descendants();
}
