/* starts fork|_Fork|vfork|spawn|exec|fexecve|execveat ITERATIONS [PROGRAM ARGUMENT...]: loops, and then starts a
 * process in that way. A plain fork loops as often again; the other ways run the program. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "spin.h"

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    unsigned long iterations = strtoul(argv[2], NULL, 10);
    spin(iterations);
    pid_t child;
    if ((strcmp(argv[1], "fork") == 0 && fork() == 0) || (strcmp(argv[1], "_Fork") == 0 && _Fork() == 0)) {
        spin(iterations);
        _exit(0);
    }
    if (strcmp(argv[1], "spawn") == 0)
        posix_spawn(&child, argv[3], NULL, NULL, argv + 3, environ);
    if (strcmp(argv[1], "fexecve") == 0)
        fexecve(open(argv[3], O_RDONLY), argv + 3, environ);
    if (strcmp(argv[1], "execveat") == 0)
        execveat(AT_FDCWD, argv[3], argv + 3, environ, 0);
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork) */
    if (strcmp(argv[1], "exec") == 0 || (strcmp(argv[1], "vfork") == 0 && vfork() == 0)) {
        execv(argv[3], argv + 3);
        _exit(127);
    }
    wait(NULL);
    return 0;
}
