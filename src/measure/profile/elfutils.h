/* elfutils.h: libdw and libelf. They bring three compression libraries with them, so they are loaded only by a command
 * that profiles, and no other pays for them at start-up. */
#ifndef BENCHDB_MEASURE_PROFILE_ELFUTILS_H
#define BENCHDB_MEASURE_PROFILE_ELFUTILS_H

#include <elfutils/libdwfl.h>

#include "base/error.h"

#define ELFUTILS_FUNCTIONS(X)        \
    X(dwfl_attach_state)             \
    X(dwfl_begin)                    \
    X(dwfl_end)                      \
    X(dwfl_frame_pc)                 \
    X(dwfl_getthread_frames)         \
    X(dwfl_module_getelf)            \
    X(dwfl_module_getsym_info)       \
    X(dwfl_module_getsymtab)         \
    X(dwfl_module_info)              \
    X(dwfl_report_begin_add)         \
    X(dwfl_report_end)               \
    X(dwfl_report_module)            \
    X(dwfl_standard_find_debuginfo)  \
    X(dwfl_thread_state_register_pc) \
    X(dwfl_thread_state_registers)   \
    X(elf_begin)                     \
    X(elf_getshdrstrndx)             \
    X(elf_nextscn)                   \
    X(elf_strptr)                    \
    X(gelf_getphdr)                  \
    X(gelf_getshdr)

struct elfutils {
#define DECLARE(name) __typeof__(name) *(name);
    ELFUTILS_FUNCTIONS(DECLARE)
#undef DECLARE
};

/* Filled by elfutils_load. */
extern struct elfutils elfutils;

/* Call it after the launcher has started, which must stay small and keep the user's environment. */
bool elfutils_load(struct error *err);

#endif
