#include "measure/launch/peak_memory.h"

#include <math.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"

#define LEAST_GAP_SECONDS 0.01
#define GLANCE_SHARE 0.004
#define WALK_SHARE 0.0035
#define WALK_SECONDS_PER_PAGE 20e-9
#define WORTH_A_WALK 1.03

void memory_watch_start(struct memory_watch *watch, bool wanted)
{
    double now = steady_seconds();
    *watch = (struct memory_watch){wanted ? now + LEAST_GAP_SECONDS : INFINITY, .now = watch->now,
                                   .before = watch->before, .started = now};
    watch->before.count = 0;
}

static int64_t anonymous(const struct tree_process *process)
{
    return process->resident - process->mapped;
}

/* A fork starts with at most what its parent ever had, and keeps no more of that than it holds. */
static void follow(struct memory_watch *watch, struct tree_process *process)
{
    const struct tree_process *earlier = process_tree_find(&watch->before, process->pid);
    const struct tree_process *parent = process_tree_find(&watch->now, process->parent);
    int64_t inherited = earlier ? earlier->inherited : parent ? parent->most_resident : INT64_MAX;
    process->inherited = process->is_fork ? MIN(inherited, anonymous(process)) : 0;
    process->most_resident = MAX(process->resident, earlier ? earlier->most_resident : 0);
    if (earlier)
        watch->unexplained_faults +=
            MAX(0, process->faults - earlier->faults - MAX(0, process->resident - earlier->resident));
    else if (process->is_fork)
        watch->unexplained_faults += MAX(0, process->faults - (process->resident - process->inherited));
}

/* Until its exec, the child of a vfork shows its parent's memory as its own. */
static bool borrows_memory(const struct process_tree *tree, const struct tree_process *process)
{
    const struct tree_process *parent = process_tree_find(tree, process->parent);
    return process->is_fork && parent && parent->resident == process->resident && parent->mapped == process->mapped;
}

/* A process that ends during the walk hands its shares to the others, so it counts only for what it still holds. */
static int64_t walk(const struct process_tree *tree, int64_t page)
{
    int64_t *shares = xcalloc(tree->count, sizeof *shares), total = 0;
    for (size_t i = 0; i < tree->count; i++)
        shares[i] = borrows_memory(tree, &tree->items[i]) ? 0 : process_proportional_bytes(tree->items[i].pid);
    for (size_t i = 0; i < tree->count; i++) {
        struct tree_process afterwards = tree->items[i];
        process_read_size(&afterwards);
        total += MIN(shares[i], afterwards.resident * page);
    }
    free(shares);
    return total;
}

static void add_up(struct memory_watch *watch)
{
    int64_t page = getpagesize(), own = 0, inherited = 0, mapped = 0, resident = 0;
    for (size_t i = 0; i < watch->now.count; i++) {
        const struct tree_process *process = &watch->now.items[i];
        own += anonymous(process) - process->inherited;
        inherited += process->inherited;
        mapped = MAX(mapped, process->mapped);
        resident += process->resident;
    }
    int64_t least = (own + mapped) * page;
    watch->peak = MAX(watch->peak, least);
    watch->unexplained_faults = MIN(watch->unexplained_faults, inherited);
    int64_t suspected = MIN(resident * page, MAX(least, watch->walked) + watch->unexplained_faults * page);
    watch->suspected = MAX(watch->suspected, suspected);

    double affordable = WALK_SHARE * (steady_seconds() - watch->started) - watch->walk_seconds;
    if ((double)(resident * page) < WORTH_A_WALK * (double)watch->peak ||
        (double)resident * WALK_SECONDS_PER_PAGE > affordable)
        return;
    double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    watch->walked = walk(&watch->now, page);
    watch->walk_seconds += clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start;
    watch->peak = MAX(watch->peak, watch->walked);
    watch->unexplained_faults = 0;
    if (suspected == watch->suspected)
        watch->suspected = 0;
}

void memory_watch_glance(struct memory_watch *watch, struct workload_children workload)
{
    double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    process_tree_read(&watch->now, workload);
    for (size_t i = 0; i < watch->now.count; i++)
        follow(watch, &watch->now.items[i]);
    double cost = clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start;
    if (watch->now.count > 1)
        add_up(watch);
    struct process_tree spare = watch->before;
    watch->before = watch->now;
    watch->now = spare;
    watch->next_glance = steady_seconds() + MAX(LEAST_GAP_SECONDS, cost / GLANCE_SHARE);
}
