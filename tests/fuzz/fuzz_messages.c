/* Bytes on a workload's socket, through the launcher's end of it and the parser. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "measure/launch/channel.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_line(void *context, const char *line)
{
    (void)context;
    struct message message;
    if (message_parse(line, &message))
        return;
    bool is_phase = message.kind == MESSAGE_PHASE;
    if (!*message.name || is_phase != message_starts_phase(line) || (!is_phase && !isfinite(message.value)))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct channel channel = {.fd = -1, .workload_fd = -1, .used = true};
    if (!channel_renew(&channel))
        abort();
    send(channel.workload_fd, data, size, MSG_DONTWAIT);
    channel_read(&channel, check_line, NULL);
    channel_finish(&channel, check_line, NULL);
    return 0;
}
