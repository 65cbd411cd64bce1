#include "measure/profile/processes.h"

struct process *processes_get(struct processes *processes, pid_t pid)
{
    for (size_t i = processes->list.count; i-- > 0;) {
        if (processes->list.items[i].pid == pid)
            return &processes->list.items[i];
    }
    struct process *process = PUSH(processes->list);
    *process = (struct process){.pid = pid, .threads = 1};
    return process;
}

static void forget_code(struct process *process)
{
    free(process->mappings.items);
    jit_map_free(&process->jit);
    *process = (struct process){.pid = process->pid, .threads = 1};
}

void processes_fork(struct processes *processes, pid_t parent, pid_t pid)
{
    if (pid == parent) {
        processes_get(processes, pid)->threads++;
        return;
    }
    const struct process original = *processes_get(processes, parent);
    struct process *child = processes_get(processes, pid);
    forget_code(child);
    child->program = original.program;
    for (size_t i = 0; i < original.mappings.count; i++)
        *PUSH(child->mappings) = original.mappings.items[i];
}

void processes_exec(struct processes *processes, pid_t pid)
{
    forget_code(processes_get(processes, pid));
}

void processes_end_thread(struct processes *processes, pid_t pid)
{
    struct process *process = processes_get(processes, pid);
    if (--process->threads > 0)
        return;
    forget_code(process);
    *process = processes->list.items[--processes->list.count];
}

void processes_free(struct processes *processes)
{
    for (size_t i = 0; i < processes->list.count; i++)
        forget_code(&processes->list.items[i]);
    free(processes->list.items);
    *processes = (struct processes){0};
}

void process_map(struct process *process, struct mapping mapping)
{
    if (!process->program) /* an exec maps it first */
        process->program = mapping.object;
    size_t kept = 0;
    for (size_t i = 0; i < process->mappings.count; i++) {
        const struct mapping *earlier = &process->mappings.items[i];
        if (earlier->start < mapping.start || earlier->end > mapping.end)
            process->mappings.items[kept++] = *earlier;
    }
    process->mappings.count = kept;
    *PUSH(process->mappings) = mapping;
}

const struct mapping *process_mapping(const struct process *process, uint64_t address)
{
    for (size_t i = process->mappings.count; i-- > 0;) {
        const struct mapping *mapping = &process->mappings.items[i];
        if (address >= mapping->start && address < mapping->end)
            return mapping;
    }
    return NULL;
}

uint64_t process_translate(const struct process *process, struct objects *objects, uint64_t address)
{
    const struct mapping *mapping = process_mapping(process, address);
    if (!mapping || !mapping->object)
        return address;
    return objects_address(objects, mapping->object, address - mapping->start + mapping->offset);
}
