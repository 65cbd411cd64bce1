#include "measure/launch/scratch.h"

#include <fcntl.h>
#include <stdalign.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/files.h"

bool scratch_open(struct scratch *scratch, const struct job *job)
{
    *scratch = (struct scratch){.folder_fd = -1, .watch_fd = -1};
    if (!*job->scratch)
        return true;
    char *path = scratch->path = xstrdup(job->scratch);
    if (!mkdtemp(path)) {
        replace_text(&scratch->path, NULL);
        return false;
    }
    for (char *const *word = job->argv; *word; word++) {
        char *place = strstr(*word, job->scratch);
        if (place)
            mempcpy(place, path, strlen(path));
    }
    return (scratch->folder_fd = open(path, O_DIRECTORY | O_CLOEXEC)) >= 0 &&
           (scratch->watch_fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) >= 0 &&
           inotify_add_watch(scratch->watch_fd, path, IN_CREATE) >= 0;
}

void scratch_keep_new_files(struct scratch *scratch)
{
    alignas(struct inotify_event) char events[4096];
    for (ssize_t got; (got = read(scratch->watch_fd, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + got;) {
            const struct inotify_event *event = (const void *)at;
            at += sizeof *event + event->len;
            if (!event->len)
                continue;
            char *name = xasprintf("%s~%lld", event->name, (long long)++scratch->serial);
            renameat(scratch->folder_fd, event->name, scratch->folder_fd, name);
            free(name);
        }
    }
}

static void reply_with_file(int folder_fd, const char *name, struct replies *replies)
{
    int fd = openat(folder_fd, name, O_RDONLY | O_CLOEXEC);
    replies_add(replies, REPLY_FILES, name, strlen(name) + 1);
    replies_add_file(replies, REPLY_FILES, fd, SIZE_MAX);
    replies_add(replies, REPLY_FILES, "", 1);
    close(fd);
}

void scratch_close(struct scratch *scratch, struct replies *replies)
{
    if (!scratch->path)
        return;
    struct strings names = {0};
    list_folder(&names, "%s", scratch->path);
    for (size_t i = 0; i < names.count; i++) {
        if (replies)
            reply_with_file(scratch->folder_fd, names.items[i], replies);
        unlinkat(scratch->folder_fd, names.items[i], 0);
    }
    strings_free(&names);
    rmdir(scratch->path);
    close(scratch->folder_fd);
    close(scratch->watch_fd);
    replace_text(&scratch->path, NULL);
}
