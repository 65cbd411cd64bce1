#include "measure/profile/attribution.h"

#include <sys/param.h>

#include "base/clock.h"

#define PATIENCE_BYTES ((size_t)8 << 20)
#define MOST_HELD_BYTES ((size_t)48 << 20) /* past this, stacks come faster than they are unwound, and are skipped */
#define RECORDS_BETWEEN_DRAINS 256
#define MOST_KEPT_OBJECTS 256  /* each holds a file open */
#define SETTLING_SECONDS 0.002 /* between a record's time and its showing in a ring */

struct mmap_record {
    struct perf_event_header header;
    uint32_t pid, tid;
    uint64_t start, length, offset;
    char path[];
};

/* Of a fork or an exit. A record of a new name has only the pid in common with it. */
struct task_record {
    struct perf_event_header header;
    uint32_t pid, parent;
};

struct lost_record {
    struct perf_event_header header;
    uint64_t id, count;
};

void attribution_init(struct attribution *attribution)
{
    *attribution = (struct attribution){0};
    objects_init(&attribution->objects);
    unwinder_init(&attribution->unwinder, &attribution->objects);
}

void attribution_free(struct attribution *attribution)
{
    objects_free(&attribution->objects);
    free(attribution->held.items);
}

void attribution_begin(struct attribution *attribution, struct profile *profile, uint64_t quanta_per_sample)
{
    if (attribution->objects.list.count > MOST_KEPT_OBJECTS) {
        attribution_free(attribution);
        attribution_init(attribution);
    }
    attribution->profile = profile;
    attribution->quanta_per_sample = quanta_per_sample;
    attribution->started = unix_seconds();
    attribution->samples = attribution->lost = attribution->lead = 0;
    attribution->busiest = NULL;
}

/* After a sample's registers come the room for its stack, the stack, and how much of the room that fills. */
enum { WORD_ABI, WORD_REGISTERS, WORD_ROOM = WORD_REGISTERS + REGISTER_COUNT, WORD_STACK };

/* Leaves out the unused room. NULL if there is no stack to unwind. */
static struct perf_event_header *copy_with_stack(const struct sample_record *sample)
{
    if (sample->rest[WORD_ABI] != PERF_SAMPLE_REGS_ABI_64 || !sample->rest[WORD_ROOM])
        return NULL;
    uint64_t room = sample->rest[WORD_ROOM], used = MIN(room, sample->rest[WORD_STACK + room / sizeof room]);
    size_t size = sizeof *sample + WORD_STACK * sizeof room + used;
    struct sample_record *copy = memcpy(xrealloc(NULL, 1, size), sample, size);
    copy->header.size = (uint16_t)size;
    copy->rest[WORD_ROOM] = used;
    return &copy->header;
}

static void hold(void *context, enum ring_kind kind, const struct perf_event_header *record)
{
    struct attribution *attribution = context;
    const struct sample_record *sample = record->type == PERF_RECORD_SAMPLE ? (const void *)record : NULL;
    struct held_record held = {.time = sample ? sample->time : ((const uint64_t *)record)[record->size / 8 - 1]};
    if (kind == RING_ADDRESSES)
        held.record = memcpy(xrealloc(NULL, 1, record->size), record, record->size);
    else if (sample && attribution->held_bytes < MOST_HELD_BYTES)
        held.record = copy_with_stack(sample);
    if (!held.record)
        return;
    if (record->type == PERF_RECORD_MMAP)
        held.object = objects_open(&attribution->objects, ((const struct mmap_record *)record)->path);
    attribution->held_bytes += held.record->size + sizeof held;
    *PUSH(attribution->held) = held;
}

static uint32_t function_at(struct attribution *attribution, struct process *process, uint64_t address)
{
    struct object *object = objects_at(&attribution->objects, address);
    if (object)
        return profile_function(attribution->profile, object_function(object, address), object->name);
    if (process->jit_read_in != attribution->batch)
        jit_map_update(&process->jit, process->pid, attribution->started);
    process->jit_read_in = attribution->batch;
    const struct symbol *symbol = symbols_find(&process->jit.symbols, address);
    return profile_function(attribution->profile, symbol ? symbol->name : FUNCTION_UNNAMED,
                            symbol && symbol->source ? symbol->source : GENERATED_CODE);
}

static bool is_in_kernel(const struct sample_record *sample)
{
    return (sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER;
}

static void vote_for_program(struct attribution *attribution, const struct process *process)
{
    if (!attribution->lead)
        attribution->busiest = process->program;
    attribution->lead += process->program == attribution->busiest ? 1 : -1;
}

static void add_address(struct attribution *attribution, const struct sample_record *sample)
{
    uint32_t function;
    if (is_in_kernel(sample)) {
        function = profile_function(attribution->profile, FUNCTION_KERNEL, "");
    } else {
        struct process *process = processes_get(&attribution->processes, (pid_t)sample->pid);
        function =
            function_at(attribution, process, process_translate(process, &attribution->objects, sample->address));
        vote_for_program(attribution, process);
    }
    profile_add_cost(attribution->profile, function, attribution->quanta_per_sample);
    attribution->samples++;
}

static void add_stack(struct attribution *attribution, const struct sample_record *sample)
{
    struct process *process = processes_get(&attribution->processes, (pid_t)sample->pid);
    struct unwinder *unwinder = &attribution->unwinder;
    unwind(unwinder, process,
           (struct thread_copy){&sample->rest[WORD_REGISTERS], (const char *)&sample->rest[WORD_STACK],
                                sample->rest[WORD_ROOM]});
    uint32_t functions[MOST_CALLERS + 2];
    size_t depth = 0;
    if (is_in_kernel(sample))
        functions[depth++] = profile_function(attribution->profile, FUNCTION_KERNEL, "");
    for (size_t i = 0; i < unwinder->depth; i++) {
        functions[depth] = function_at(attribution, process, unwinder->addresses[i]);
        /* Recursion, a function's pieces and a run of unnamed code are each one frame. */
        depth += !depth || functions[depth] != functions[depth - 1];
    }
    if (unwinder->depth && unwinder->is_cut)
        functions[depth++] = profile_function(attribution->profile, FUNCTION_UNKNOWN_CALLERS, "");
    if (depth)
        profile_add_stack(attribution->profile, functions, depth, 1);
}

static void work_on(struct attribution *attribution, const struct held_record *held)
{
    const void *record = held->record;
    const struct task_record *task = record;
    const struct mmap_record *map = record;
    switch (held->record->type) {
    case PERF_RECORD_SAMPLE:
        (held->record->size == sizeof(struct sample_record) ? add_address : add_stack)(attribution, record);
        break;
    case PERF_RECORD_MMAP:
        process_map(processes_get(&attribution->processes, (pid_t)map->pid),
                    (struct mapping){map->start, map->start + map->length, map->offset, held->object});
        break;
    case PERF_RECORD_COMM:
        if (held->record->misc & PERF_RECORD_MISC_COMM_EXEC)
            processes_exec(&attribution->processes, (pid_t)task->pid);
        break;
    case PERF_RECORD_FORK:
        processes_fork(&attribution->processes, (pid_t)task->parent, (pid_t)task->pid);
        break;
    case PERF_RECORD_EXIT:
        processes_end_thread(&attribution->processes, (pid_t)task->pid);
        break;
    case PERF_RECORD_LOST:
        attribution->lost += (int64_t)((const struct lost_record *)record)->count;
        break;
    default:
        break;
    }
}

static int by_time(const void *left, const void *right)
{
    uint64_t a = ((const struct held_record *)left)->time, b = ((const struct held_record *)right)->time;
    return (a > b) - (a < b);
}

/* In the order of time, since a sample on one CPU may be in code that was mapped on another. */
static void work_until(struct attribution *attribution, struct rings *rings, uint64_t time)
{
    size_t sorted = attribution->held.count, done = 0;
    if (!sorted)
        return;
    qsort(attribution->held.items, sorted, sizeof *attribution->held.items, by_time);
    attribution->batch++;
    while (done < sorted && attribution->held.items[done].time <= time) {
        struct held_record held = attribution->held.items[done++];
        work_on(attribution, &held);
        attribution->held_bytes -= held.record->size + sizeof held;
        free(held.record);
        if (done % RECORDS_BETWEEN_DRAINS == 0 && time != UINT64_MAX)
            rings_drain(rings, hold, attribution);
    }
    attribution->held.count -= done;
    memmove(attribution->held.items, attribution->held.items + done,
            attribution->held.count * sizeof *attribution->held.items);
}

void attribution_collect(struct attribution *attribution, struct rings *rings)
{
    uint64_t complete_until = (uint64_t)((steady_seconds() - SETTLING_SECONDS) * 1e9);
    rings_drain(rings, hold, attribution);
    if (attribution->held_bytes > PATIENCE_BYTES)
        work_until(attribution, rings, complete_until);
}

void attribution_end(struct attribution *attribution, struct rings *rings)
{
    rings_drain(rings, hold, attribution);
    work_until(attribution, rings, UINT64_MAX);
    processes_free(&attribution->processes);
    if (attribution->busiest)
        replace_text(&attribution->profile->program, attribution->busiest->name);
}
