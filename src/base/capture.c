#include "base/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/git_variables.h"

struct capture capture_start(const char *const *argv)
{
    return capture_start_on(argv, -1);
}

struct capture capture_start_on(const char *const *argv, int input_fd)
{
    struct capture capture = {.out_fd = memfd_create("out", MFD_CLOEXEC), .err_fd = memfd_create("err", MFD_CLOEXEC)};
    if (capture.out_fd < 0 || capture.err_fd < 0) {
        capture.start_errno = errno;
        return capture;
    }
    struct strings environment = {0};
    strings_add(&environment, "LC_ALL=C");
    for (char **entry = environ; *entry; entry++) {
        /* Inside a git hook, git's variables would point every git command at the user's own index. */
        if (strncmp(*entry, "LC_ALL=", 7) != 0 && !is_repository_variable(*entry))
            strings_add(&environment, *entry);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, capture.out_fd, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, capture.err_fd, STDERR_FILENO);
    if (input_fd >= 0)
        posix_spawn_file_actions_adddup2(&actions, input_fd, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    capture.start_errno = posix_spawnp(&capture.pid, argv[0], &actions, NULL, (char *const *)argv, environment.items);
    posix_spawn_file_actions_destroy(&actions);
    strings_free(&environment);
    return capture;
}

bool capture_wait(struct capture *capture)
{
    int status = -1;
    if (capture->start_errno)
        return false;
    while (waitpid(capture->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return read_whole_file(capture->out_fd, &capture->out) && read_whole_file(capture->err_fd, &capture->err) &&
           status == 0;
}

void capture_free(struct capture *capture)
{
    close(capture->out_fd);
    close(capture->err_fd);
    buffer_free(&capture->out);
    buffer_free(&capture->err);
}
