#include "measure/launch/shrink.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A fault maps the 64 KiB around it, but never past the end of a mapping. Giving every other stripe different advice
 * cuts the mapping into stripes. */
static void drop_segment(size_t start, size_t size, size_t page)
{
    size_t stripe = page < 16384 ? 16384 : page;
    size += start % page;
    start -= start % page;
    for (size_t at = 0; at + stripe <= size; at += 2 * stripe)
        syscall(SYS_madvise, start + at, stripe, MADV_RANDOM);
    syscall(SYS_madvise, start, size, MADV_DONTNEED);
}

static int drop_object(struct dl_phdr_info *object, size_t size, void *page)
{
    (void)size;
    for (size_t i = object->dlpi_phnum; i-- > 0;) { /* backwards, since the first segment holds these headers */
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))
            drop_segment(object->dlpi_addr + segment->p_vaddr, segment->p_memsz, *(size_t *)page);
    }
    return 0;
}

void shrink_process(void)
{
    size_t page = sysconf(_SC_PAGESIZE);
    int peak = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    if (peak < 0)
        return;
    dl_iterate_phdr(drop_object, &page);
    syscall(SYS_write, peak, "5", 1);
    syscall(SYS_close, peak);
}
