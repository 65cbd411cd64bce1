/* libdw sees only the made-up address space, so every address of code is translated on its way in. */
#include "measure/profile/unwinder.h"

#define ANY_THREAD 1

static uint64_t translated(const struct unwinder *unwinder, uint64_t word)
{
#ifdef __aarch64__
    uint64_t unsigned_pointer = word & 0xffffffffffff; /* a return address may carry a signature */
    if (process_mapping(unwinder->process, unsigned_pointer))
        word = unsigned_pointer;
#endif
    return process_translate(unwinder->process, unwinder->objects, word);
}

static pid_t next_thread(Dwfl *dwfl, void *unwinder, void **context)
{
    (void)dwfl;
    pid_t thread = *context ? 0 : ANY_THREAD;
    *context = unwinder;
    return thread;
}

static bool read_word(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *context)
{
    (void)dwfl;
    struct unwinder *unwinder = context;
    uint64_t top = unwinder->thread.registers[REGISTER_SP];
    *word = 0;
    if (address < top) /* an epilogue has restored this register already */
        return true;
    if (address - top >= unwinder->thread.stack_size || address - top + sizeof *word > unwinder->thread.stack_size) {
        unwinder->is_cut = true;
        return false;
    }
    memcpy(word, unwinder->thread.stack + (address - top), sizeof *word);
    *word = translated(unwinder, *word);
    return true;
}

static bool set_registers(Dwfl_Thread *thread, void *context)
{
    const struct unwinder *unwinder = context;
    const uint64_t *sampled = unwinder->thread.registers;
    Dwarf_Word registers[REGISTER_COUNT];
#ifdef __x86_64__
    static const int in_dwarf_order[REGISTER_COUNT] = {0, 3, 2, 1, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15, 16, 8};
    for (size_t i = 0; i < REGISTER_COUNT; i++)
        registers[i] = translated(unwinder, sampled[in_dwarf_order[i]]);
#else
    for (size_t i = 0; i < REGISTER_COUNT; i++)
        registers[i] = translated(unwinder, sampled[i]);
#endif
    elfutils.dwfl_thread_state_register_pc(thread, translated(unwinder, sampled[REGISTER_PC]));
    return elfutils.dwfl_thread_state_registers(thread, 0, REGISTER_COUNT, registers);
}

static int add_frame(Dwfl_Frame *frame, void *context)
{
    struct unwinder *unwinder = context;
    Dwarf_Addr address;
    bool was_interrupted;
    if (unwinder->depth == MOST_CALLERS || !elfutils.dwfl_frame_pc(frame, &address, &was_interrupted) ||
        !(objects_at(unwinder->objects, address) || process_mapping(unwinder->process, address)))
        return DWARF_CB_ABORT;
    /* A call can be a function's last instruction, and would return into the next. */
    unwinder->addresses[unwinder->depth++] = address - !was_interrupted;
    return DWARF_CB_OK;
}

void unwinder_init(struct unwinder *unwinder, struct objects *objects)
{
    static const Dwfl_Thread_Callbacks callbacks = {
        .next_thread = next_thread, .memory_read = read_word, .set_initial_registers = set_registers};
    unwinder->objects = objects;
    elfutils.dwfl_attach_state(objects->dwfl, NULL, ANY_THREAD, &callbacks, unwinder);
}

void unwind(struct unwinder *unwinder, const struct process *process, struct thread_copy thread)
{
    unwinder->process = process;
    unwinder->thread = thread;
    unwinder->depth = 0;
    unwinder->is_cut = false;
    if (elfutils.dwfl_getthread_frames(unwinder->objects->dwfl, ANY_THREAD, add_frame, unwinder) != 0)
        unwinder->is_cut = true;
}
