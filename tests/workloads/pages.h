/* pages.h: a known number of page faults. */
#ifndef BENCHDB_PAGES_H
#define BENCHDB_PAGES_H

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static inline void touch_pages(const char *count)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = strtoul(count, NULL, 10) * page;
    volatile char *memory = mmap(NULL, size + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, size + page, MADV_NOHUGEPAGE);
    for (size_t at = 0; at < size; at += page)
        memory[at] = 1;
}

#endif
