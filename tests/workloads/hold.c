/* hold MEGABYTES MILLISECONDS [FORKS idle|grow|copy]: holds that much memory for that long. Each fork only waits, or
 * first takes as much again, or first writes to all that it inherited. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char *take(size_t size)
{
    return memset(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, size);
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 5)
        return 2;
    size_t size = strtoul(argv[1], NULL, 10) * 1000000;
    char *memory = take(size);
    for (long forks = argc == 5 ? strtol(argv[3], NULL, 10) : 0; forks > 0; forks--) {
        if (fork() != 0)
            continue;
        if (strcmp(argv[4], "grow") == 0)
            take(size);
        if (strcmp(argv[4], "copy") == 0)
            memset(memory, 2, size);
        break;
    }
    usleep((useconds_t)strtoul(argv[2], NULL, 10) * 1000);
    while (wait(NULL) > 0)
        continue;
    return 0;
}
