#include "measure/launch/spawn.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/git_variables.h"
#include "measure/launch/job.h"

static bool same_name(const char *a, const char *b)
{
    while (*a == *b && *a && *a != '=')
        a++, b++;
    return *a == '=' && *b == '=';
}

static bool is_overridden(const char *entry, char *const *variables, const char *extra)
{
    for (; *variables; variables++) {
        if (same_name(entry, *variables))
            return true;
    }
    return same_name(entry, "BENCHDB_FD=") || (extra && same_name(entry, extra));
}

void spawn_set_environment(struct spawn *spawn, char *const *variables, const char *extra)
{
    spawn->environment.count = 0;
    for (char **entry = environ; *entry; entry++) {
        if (!is_overridden(*entry, variables, extra) && !(*spawn->folder && is_repository_variable(*entry)))
            *PUSH(spawn->environment) = *entry;
    }
    for (; *variables; variables++) {
        if (!is_overridden(*variables, variables + 1, extra))
            *PUSH(spawn->environment) = *variables;
    }
    if (extra)
        *PUSH(spawn->environment) = (char *)extra;
    *PUSH(spawn->environment) = NULL;
}

/* Runs on a stack that the sanitizers do not know, beside the launcher: system calls only. */
__attribute__((no_sanitize("address", "undefined"))) static int become_program(void *argument)
{
    struct spawn *spawn = argument;
    const int targets[] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, CHANNEL_FD};
    const uint64_t no_signals = 0;
    setpgid(0, 0);
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (spawn->fds[i] >= 0)
            dup2(spawn->fds[i], targets[i]);
    }
    if (spawn->file_limit)
        setrlimit(RLIMIT_NOFILE, spawn->file_limit);
    if (!*spawn->folder || chdir(spawn->folder) == 0) {
        uint64_t go;
        syscall(SYS_rt_sigprocmask, SIG_SETMASK, &no_signals, NULL, sizeof no_signals);
        if (spawn->gate >= 0)
            syscall(SYS_read, spawn->gate, &go, sizeof go);
        clock_gettime(CLOCK_MONOTONIC, &spawn->started);
        syscall(SYS_execve, spawn->path, spawn->argv, spawn->environment.items);
    }
    spawn->exec_errno = errno;
    return 127;
}

pid_t spawn_start(struct spawn *spawn)
{
    spawn->exec_errno = 0;
    clock_gettime(CLOCK_MONOTONIC, &spawn->started);
    /* Unlike vfork, this does not wake the launcher in the middle of the exec that is being timed. */
    return clone(become_program, spawn->stack + sizeof spawn->stack, CLONE_VM | SIGCHLD, spawn);
}
