#include "measure/launch/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdalign.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"

#define FORKED_WITHOUT_EXEC 0x40 /* the kernel's PF_FORKNOEXEC */

/* /proc/PID/NAME or, unless `thread` is 0, /proc/PID/task/THREAD/NAME. */
static int open_entry(pid_t pid, pid_t thread, const char *name)
{
    char path[96], *end = stpcpy(stpcpy(path, "/proc/"), whole_number(pid).text);
    if (thread)
        end = stpcpy(stpcpy(end, "/task/"), whole_number(thread).text);
    stpcpy(stpcpy(end, "/"), name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* Empty if the process has gone. */
static const char *read_entry(pid_t pid, const char *name, char *text, size_t size)
{
    int fd = open_entry(pid, 0, name);
    ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    text[length > 0 ? length : 0] = 0;
    if (fd >= 0)
        close(fd);
    return text;
}

/* The next word, which counts as 0 unless it starts with a digit. */
static int64_t next_number(const char **at)
{
    uint64_t number = 0;
    while (**at == ' ')
        ++*at;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = number * 10 + (uint64_t)(**at - '0');
    while (**at && **at != ' ')
        ++*at;
    return (int64_t)number;
}

void process_read_size(struct tree_process *process)
{
    char text[128];
    const char *at = read_entry(process->pid, "statm", text, sizeof text);
    next_number(&at);
    process->resident = next_number(&at);
    process->mapped = next_number(&at);
}

int64_t process_proportional_bytes(pid_t pid)
{
    char text[256];
    const char *at = read_entry(pid, "smaps_rollup", text, sizeof text);
    while ((at = strchr(at, '\n')) && strncmp(++at, "Pss:", strlen("Pss:")) != 0)
        continue;
    if (!at)
        return 0;
    at += strlen("Pss:");
    return next_number(&at) * 1024;
}

static void add_process(struct process_tree *tree, pid_t pid)
{
    enum { STATE = 3, PARENT, FLAGS = 9, MINOR_FAULTS, THREADS = 20 }; /* fields of /proc/PID/stat */
    char text[512];
    const char *at = strrchr(read_entry(pid, "stat", text, sizeof text), ')');
    if (!at++)
        return;
    int64_t fields[THREADS + 1];
    for (int field = STATE; field <= THREADS; field++)
        fields[field] = next_number(&at);
    struct tree_process process = {pid, (pid_t)fields[PARENT], fields[FLAGS] & FORKED_WITHOUT_EXEC, fields[THREADS],
                                   .faults = fields[MINOR_FAULTS]};
    process_read_size(&process);
    if (process.resident)
        *PUSH(*tree) = process;
}

/* A child may be listed twice, if its parent ends meanwhile. With `only`, just that workload's are added. */
static void add_children_of_thread(struct process_tree *tree, pid_t pid, pid_t thread,
                                   const struct workload_children *only)
{
    int fd = open_entry(pid, thread, "children");
    if (fd < 0)
        return;
    char text[256];
    pid_t child = 0;
    for (ssize_t length; (length = read(fd, text, sizeof text)) > 0;) {
        for (ssize_t i = 0; i < length; i++) {
            if (text[i] == ' ' && !process_tree_find(tree, child) && (!only || workload_started(*only, child)))
                add_process(tree, child);
            child = text[i] == ' ' ? 0 : child * 10 + (text[i] - '0');
        }
    }
    close(fd);
}

static void add_children(struct process_tree *tree, struct tree_process parent)
{
    int fd = parent.threads > 1 ? open_entry(parent.pid, 0, "task") : -1;
    if (fd < 0) {
        add_children_of_thread(tree, parent.pid, parent.pid, NULL);
        return;
    }
    alignas(struct dirent64) char entries[512];
    for (ssize_t length; (length = getdents64(fd, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < length;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            const char *name = entry->d_name;
            pid_t thread = (pid_t)next_number(&name);
            if (thread)
                add_children_of_thread(tree, parent.pid, thread, NULL);
            at += entry->d_reclen;
        }
    }
    close(fd);
}

void process_tree_read(struct process_tree *tree, struct workload_children workload)
{
    pid_t self = getpid();
    tree->count = 0;
    add_process(tree, workload.leader);
    add_children_of_thread(tree, self, self, &workload);
    for (size_t i = 0; i < tree->count; i++)
        add_children(tree, tree->items[i]);
}

const struct tree_process *process_tree_find(const struct process_tree *tree, pid_t pid)
{
    for (size_t i = 0; i < tree->count; i++)
        if (tree->items[i].pid == pid)
            return &tree->items[i];
    return NULL;
}
