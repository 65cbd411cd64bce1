#include "measure/profile/objects.h"

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/profile.h"

/* Above every real address of a process. */
#define FIRST_PLACE ((uint64_t)1 << 60)
#define PLACE_SIZE ((uint64_t)1 << 36)

/* Read, not mapped: a file that is rewritten meanwhile must not kill benchdb with SIGBUS. */
static int hand_over_file(Dwfl_Module *module, void **context, const char *name, Dwarf_Addr base, char **path,
                          Elf **elf)
{
    (void)module, (void)name, (void)base;
    struct object *object = *context;
    int fd = object->fd;
    object->fd = -1;
    *path = xstrdup(object->path);
    *elf = elfutils.elf_begin(fd, ELF_C_READ, NULL);
    return fd;
}

/* Of several names for one function, people know the public and short one: malloc, not __libc_malloc. */
static int64_t rank_of(const char *name, const GElf_Sym *symbol)
{
    return -(int64_t)strspn(name, "_") * (1 << 20) - (GELF_ST_BIND(symbol->st_info) == STB_LOCAL ? 1 << 16 : 0) -
           (int64_t)strcspn(name, "@.");
}

static void add_stubs(struct object *object, Elf *elf, uint64_t bias)
{
    size_t names;
    if (elfutils.elf_getshdrstrndx(elf, &names) != 0)
        return;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elfutils.elf_nextscn(elf, section));) {
        const char *name =
            elfutils.gelf_getshdr(section, &header) ? elfutils.elf_strptr(elf, names, header.sh_name) : NULL;
        if (name && strncmp(name, ".plt", 4) == 0)
            *PUSH(object->symbols.list) = (struct symbol){
                .start = header.sh_addr + bias, .end = header.sh_addr + bias + header.sh_size, .raw = FUNCTION_STUBS};
    }
}

static void add_functions(struct object *object, Dwfl_Module *module)
{
    for (int i = elfutils.dwfl_module_getsymtab(module); i-- > 1;) {
        GElf_Sym symbol;
        GElf_Addr start;
        GElf_Word section;
        const char *name = elfutils.dwfl_module_getsym_info(module, i, &symbol, &start, &section, NULL, NULL);
        if (name && *name && section != SHN_UNDEF && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size)
            *PUSH(object->symbols.list) = (struct symbol){
                .start = start, .end = start + symbol.st_size, .raw = name, .rank = rank_of(name, &symbol)};
    }
}

static Dwfl_Module *report(struct objects *objects, struct object *object)
{
    elfutils.dwfl_report_begin_add(objects->dwfl);
    Dwfl_Module *module = allocated(
        elfutils.dwfl_report_module(objects->dwfl, object->name, object->place, object->place + PLACE_SIZE / 2));
    elfutils.dwfl_report_end(objects->dwfl, NULL, NULL);
    void **context;
    elfutils.dwfl_module_info(module, &context, NULL, NULL, NULL, NULL, NULL, NULL);
    *context = object;
    return module;
}

static void load(struct objects *objects, struct object *object)
{
    object->is_loaded = true;
    if (object->fd < 0)
        return;
    Dwfl_Module *module = report(objects, object);
    GElf_Addr bias;
    Elf *elf = elfutils.dwfl_module_getelf(module, &bias);
    if (!elf)
        return;
    GElf_Phdr segment;
    for (int i = 0; elfutils.gelf_getphdr(elf, i, &segment); i++) {
        segment.p_vaddr += bias;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X))
            *PUSH(object->code) = segment;
    }
    add_functions(object, module);
    add_stubs(object, elf, bias);
    symbols_sort(&object->symbols);
}

/* The kernel gives every process the same one. */
static int copy_own_vdso(void)
{
    const ElfW(Ehdr) *image = (const void *)getauxval(AT_SYSINFO_EHDR); // NOLINT(performance-no-int-to-ptr)
    int fd = image ? memfd_create("vdso", MFD_CLOEXEC) : -1;
    if (fd >= 0 && write(fd, image, image->e_shoff + (size_t)image->e_shnum * image->e_shentsize) < 0) {
        close(fd);
        return -1;
    }
    return fd;
}

struct object *objects_open(struct objects *objects, const char *path)
{
    bool is_vdso = same_text(path, "[vdso]");
    if (!is_vdso && (path[0] != '/' || path[1] == '/' || strncmp(path, "/memfd:", 7) == 0 ||
                     strncmp(path, "/dev/zero", 9) == 0 || strncmp(path, "/anon_hugepage", 14) == 0))
        return NULL;
    struct stat file = {0};
    bool is_file = !is_vdso && stat(path, &file) == 0 && S_ISREG(file.st_mode);
    char *identity =
        xasprintf("%ju %jd.%ld %s", (uintmax_t)file.st_ino, (intmax_t)file.st_ctim.tv_sec, file.st_ctim.tv_nsec, path);
    size_t index = name_set_add(&objects->identities, identity);
    free(identity);
    if (index == objects->list.count) {
        struct object *object = *PUSH(objects->list) = xcalloc(1, sizeof *object);
        object->path = xstrdup(path);
        object->name = is_vdso ? "vdso" : strrchr(object->path, '/') + 1;
        object->fd = is_vdso ? copy_own_vdso() : is_file ? open(path, O_RDONLY | O_CLOEXEC) : -1;
        object->place = FIRST_PLACE + index * PLACE_SIZE;
    }
    return objects->list.items[index];
}

void objects_init(struct objects *objects)
{
    *objects = (struct objects){
        .callbacks = {.find_elf = hand_over_file, .find_debuginfo = elfutils.dwfl_standard_find_debuginfo}};
    objects->dwfl = allocated(elfutils.dwfl_begin(&objects->callbacks));
    /* The unwinder takes the architecture from the first object. */
    report(objects, objects_open(objects, "/proc/self/exe"));
}

void objects_free(struct objects *objects)
{
    for (size_t i = 0; i < objects->list.count; i++) {
        struct object *object = objects->list.items[i];
        if (object->fd >= 0)
            close(object->fd);
        symbols_free(&object->symbols);
        free(object->code.items);
        free(object->path);
        free(object);
    }
    free(objects->list.items);
    name_set_free(&objects->identities);
    elfutils.dwfl_end(objects->dwfl);
}

uint64_t objects_address(struct objects *objects, struct object *object, uint64_t offset)
{
    if (!object->is_loaded)
        load(objects, object);
    for (size_t i = 0; i < object->code.count; i++) {
        const GElf_Phdr *segment = &object->code.items[i];
        if (offset - segment->p_offset <= segment->p_filesz)
            return segment->p_vaddr + offset - segment->p_offset;
    }
    return object->place + PLACE_SIZE - 1;
}

struct object *objects_at(const struct objects *objects, uint64_t address)
{
    uint64_t index = (address - FIRST_PLACE) / PLACE_SIZE;
    return index < objects->list.count ? objects->list.items[index] : NULL;
}

const char *object_function(struct object *object, uint64_t address)
{
    struct symbol *symbol = symbols_find(&object->symbols, address);
    if (symbol && !symbol->name)
        symbol->name = function_name(symbol->raw);
    return symbol ? symbol->name : FUNCTION_UNNAMED;
}
