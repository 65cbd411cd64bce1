#include "measure/launch/leftovers.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "measure/launch/descendants.h"

#define SHUTDOWN_SECONDS 1.0
#define LARGEST_ENVIRONMENT ((size_t)2 << 20)

static size_t place_of(const struct residents *residents, pid_t pid)
{
    size_t place = 0;
    while (place < residents->count && residents->items[place] != pid)
        place++;
    return place;
}

static void admit(pid_t child, void *context)
{
    struct residents *residents = context;
    if (place_of(residents, child) == residents->count)
        *PUSH(*residents) = child;
}

void residents_admit(struct residents *residents)
{
    visit_children(getpid(), admit, residents);
}

bool residents_forget(struct residents *residents, pid_t pid)
{
    size_t place = place_of(residents, pid);
    if (place == residents->count)
        return false;
    residents->items[place] = residents->items[--residents->count];
    return true;
}

/* A server may detach only after its fixture has ended. Unlike a workload, it has an environment without the channel.
 */
static bool comes_from_a_fixture(pid_t pid)
{
    char *path = xasprintf("/proc/%d/environ", pid), *entry = NULL;
    FILE *file = fopen(path, "re");
    /* In one read: after an exec in between, a second one would find the end. */
    char *whole = xrealloc(NULL, LARGEST_ENVIRONMENT, 1);
    if (file)
        setvbuf(file, whole, _IOFBF, LARGEST_ENVIRONMENT);
    size_t size = 0;
    bool has_any = false, has_channel = false;
    while (file && !has_channel && getdelim(&entry, &size, '\0', file) > 0) {
        has_any = true;
        has_channel = strncmp(entry, "BENCHDB_FD=", 11) == 0;
    }
    if (file)
        fclose(file);
    free(whole);
    free(entry);
    free(path);
    return has_any && !has_channel;
}

bool workload_started(struct workload_children workload, pid_t child)
{
    return child != workload.other && place_of(workload.residents, child) == workload.residents->count &&
           (getpgid(child) == workload.leader || !comes_from_a_fixture(child));
}

struct leftover_search {
    struct workload_children workload;
    bool found;
};

static void examine(pid_t child, void *context)
{
    struct leftover_search *search = context;
    search->found = search->found || workload_started(search->workload, child);
}

bool workload_has_leftovers(struct workload_children workload)
{
    struct leftover_search search = {workload, false};
    visit_children(getpid(), examine, &search);
    return search.found;
}

/* Each is asked once: a second signal may cut its shutdown short. */
static void ask_to_end(pid_t child, void *asked)
{
    if (place_of(asked, child) == ((struct residents *)asked)->count && waitpid(child, NULL, WNOHANG) == 0)
        kill(child, SIGTERM);
    admit(child, asked);
}

void end_leftovers(struct residents *residents)
{
    residents->count = 0;
    double deadline = steady_seconds() + SHUTDOWN_SECONDS;
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0 && steady_seconds() < deadline;) {
        if (!ended) {
            visit_children(getpid(), ask_to_end, residents);
            poll(NULL, 0, 2);
        }
    }
    kill_descendants();
    residents->count = 0;
}
