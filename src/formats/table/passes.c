#include "formats/table/passes.h"

#include <sys/param.h>

/* Each stretch may bring a benchmark of some 650 bytes, so a pass holds about one and a half times the file's size. */
enum { FILE_BYTES_FOR_A_STRETCH = 450, STRETCHES_ALWAYS_HELD = 20000 };

void table_passes_note_row(struct table_passes *passes, struct input_place start, size_t run)
{
    uint32_t next = (uint32_t)passes->stretches.count;
    if (next && passes->stretches.items[next - 1].run == run)
        return;
    *PUSH(passes->stretches) = (struct stretch){start, (uint32_t)run};
    if (run == passes->runs.count)
        *PUSH(passes->runs) = (struct run_extent){.first_stretch = next};
    passes->runs.items[run].last_stretch = next;
    passes->runs.items[run].stretch_count++;
}

/* Returns the number of the last. */
static uint32_t assign_passes(struct table_passes *passes, uint64_t file_size)
{
    uint64_t most = MAX(STRETCHES_ALWAYS_HELD, file_size / FILE_BYTES_FOR_A_STRETCH), held = 0;
    uint32_t pass = 0, held_until = 0;
    for (size_t i = 0; i < passes->runs.count; i++) {
        struct run_extent *run = &passes->runs.items[i];
        if (run->first_stretch > held_until)
            held = 0;
        if (held && held + run->stretch_count > most) {
            pass++;
            held = held_until = 0;
        }
        run->pass = pass;
        held += run->stretch_count;
        held_until = MAX(held_until, run->last_stretch);
    }
    return pass;
}

/* The last row may be the total of all the others. */
static bool is_in_pass(const struct table_passes *passes, size_t stretch, uint32_t pass, uint32_t last)
{
    return pass == (stretch + 1 == passes->stretches.count
                        ? last
                        : passes->runs.items[passes->stretches.items[stretch].run].pass);
}

bool table_passes_read(struct table_passes *passes, struct input *input, const struct table_header *header,
                       uint64_t end, table_row_reader *read, void *context, struct error *err)
{
    const struct stretch *stretches = passes->stretches.items;
    size_t count = passes->stretches.count;
    for (uint32_t pass = 0, last = assign_passes(passes, end); pass <= last; pass++) {
        for (size_t first = 0, after; first < count; first = after + 1) {
            for (after = first; after < count && is_in_pass(passes, after, pass, last);)
                after++;
            struct table_rows rows = {stretches[first].start, after < count ? stretches[after].start.offset : end};
            if (after > first && !table_read_rows(input, header, &rows, read, context, err))
                return false;
        }
    }
    return true;
}

void table_passes_free(struct table_passes *passes)
{
    free(passes->stretches.items);
    free(passes->runs.items);
}
