/* objects.h: the programs and libraries that a workload has mapped.
 *
 * Each is given a place of its own in one made-up address space, wherever processes load it. So libdw reads it once,
 * not once for each process of each execution. */
#ifndef BENCHDB_MEASURE_PROFILE_OBJECTS_H
#define BENCHDB_MEASURE_PROFILE_OBJECTS_H

#include "base/names.h"
#include "measure/profile/elfutils.h"
#include "measure/profile/symbols.h"

struct object {
    char *path;
    const char *name; /* without the folder */
    int fd;           /* until libdw takes it; -1 if the file cannot be read */
    uint64_t place;
    bool is_loaded;
    ARRAY(GElf_Phdr) code; /* its executable segments, with p_vaddr in the made-up space */
    struct symbols symbols;
};

struct objects {
    Dwfl *dwfl;
    Dwfl_Callbacks callbacks;
    struct name_set identities;
    ARRAY(struct object *) list;
};

/* Needs elfutils_load. Must stay where it is until objects_free. */
void objects_init(struct objects *objects);
void objects_free(struct objects *objects);

/* Of a mapping as the kernel names it. Opens the file at once, in case it is removed, and reads it when needed.
 * NULL for memory that is no file. */
struct object *objects_open(struct objects *objects, const char *path);
/* The made-up address of the code at an offset in the file. */
uint64_t objects_address(struct objects *objects, struct object *object, uint64_t offset);
/* NULL if the address is not a made-up one. */
struct object *objects_at(const struct objects *objects, uint64_t address);
/* The function at a made-up address, or FUNCTION_UNNAMED. */
const char *object_function(struct object *object, uint64_t address);

#endif
