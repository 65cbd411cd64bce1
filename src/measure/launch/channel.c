#include "measure/launch/channel.h"

#include <sys/socket.h>
#include <unistd.h>

bool channel_renew(struct channel *channel)
{
    if (!channel->used)
        return true;
    close(channel->fd);
    close(channel->workload_fd);
    int ends[2] = {-1, -1};
    channel->used = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0;
    channel->fd = ends[0];
    channel->workload_fd = ends[1];
    channel->ended = false;
    channel->length = 0;
    return !channel->used;
}

static void end_line(struct channel *channel, void (*on_line)(void *context, const char *line), void *context)
{
    channel->line[channel->length] = 0;
    if (channel->length)
        on_line(context, channel->line);
    channel->length = 0;
}

bool channel_read(struct channel *channel, void (*on_line)(void *context, const char *line), void *context)
{
    char chunk[4096];
    ssize_t got = recv(channel->fd, chunk, sizeof chunk, MSG_DONTWAIT);
    channel->used = true;
    channel->ended = got == 0;
    for (ssize_t i = 0; i < got; i++) {
        if (chunk[i] == '\n')
            end_line(channel, on_line, context);
        else if (channel->length <= MESSAGE_LIMIT)
            channel->line[channel->length++] = (char)(chunk[i] ? chunk[i] : '\x7f'); /* a NUL would hide the rest */
    }
    return got > 0;
}

void channel_finish(struct channel *channel, void (*on_line)(void *context, const char *line), void *context)
{
    if (!channel->used)
        return;
    shutdown(channel->fd, SHUT_RD); /* or a daemon could keep it flowing */
    while (channel_read(channel, on_line, context))
        continue;
    end_line(channel, on_line, context);
}

void channel_answer(const struct channel *channel)
{
    send(channel->fd, "\n", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}
