#include "measure/profile/jit_map.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_CLOCK_TICK 0.02

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* V8 writes "JS:*name /folder/file.js:12:3", with a mark for the tier, and Python "py::name:/folder/file.py". The
 * tier, the folder and the line differ between two revisions of one function. */
static void name_symbol(struct symbol *symbol, const char *text)
{
    const char *name, *end = NULL;
    if ((name = after_prefix(text, "JS:")) || (name = after_prefix(text, "LazyCompile:"))) {
        name += strspn(name, "*~^+'");
        end = strstr(name, " /") ? strstr(name, " /") : strrchr(name, ' ');
    } else if ((name = after_prefix(text, "py::"))) {
        end = strchr(name, ':');
    }
    if (!end) {
        symbol->name = xstrdup(text);
        return;
    }
    symbol->name = end > name ? xstrndup(name, end - name) : xstrdup("(anonymous)");
    const char *file = strrchr(end, '/') ? strrchr(end, '/') + 1 : end + 1;
    symbol->source = xstrndup(file, after_prefix(file, "node:") ? strlen("node") : strcspn(file, ":"));
}

static void add_line(struct jit_map *map, char *line)
{
    char *size_text, *name;
    uint64_t start = strtoull(line, &size_text, 16), size = strtoull(size_text, &name, 16);
    if (!size || *name != ' ' || !name[1])
        return;
    /* Addresses are used again, so a later line wins. */
    struct symbol symbol = {.start = start, .end = start + size, .rank = map->read_to};
    name_symbol(&symbol, name + 1);
    symbol.raw = symbol.name;
    *PUSH(map->symbols.list) = symbol;
}

void jit_map_read(struct jit_map *map, FILE *in)
{
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, in)) > 0 && line[length - 1] == '\n';) {
        line[strcspn(line, "\r\n")] = '\0';
        add_line(map, line);
        map->read_to += length;
    }
    free(line);
    symbols_sort(&map->symbols);
}

void jit_map_update(struct jit_map *map, pid_t pid, double since)
{
    char path[40];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", pid);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return;
    FILE *in = allocated(fdopen(fd, "r"));
    struct stat file;
    if (fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && (file.st_uid == geteuid() || geteuid() == 0) &&
        (double)file.st_mtim.tv_sec + (double)file.st_mtim.tv_nsec / 1e9 >= since - FILE_CLOCK_TICK &&
        file.st_size > map->read_to && fseeko(in, map->read_to, SEEK_SET) == 0)
        jit_map_read(map, in);
    fclose(in);
}

void jit_map_free(struct jit_map *map)
{
    symbols_free(&map->symbols);
    map->read_to = 0;
}
