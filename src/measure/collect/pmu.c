#include "measure/collect/pmu.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "base/files.h"

const char *sysfs_root(void)
{
    const char *root = getenv("SYSFS_PATH");
    return root && *root ? root : "/sys";
}

/* Reads "3" or "3-7", and the comma after it. */
static bool next_range(const char **at, unsigned long limit, unsigned long *first, unsigned long *last)
{
    char *end;
    if (!isdigit((unsigned char)**at))
        return false;
    *first = *last = strtoul(*at, &end, 10);
    if (*end == '-' && isdigit((unsigned char)end[1]))
        *last = strtoul(end + 1, &end, 10);
    if ((*end && (*end != ',' || !end[1])) || *first > *last || *last >= limit)
        return false;
    *at = *end ? end + 1 + strspn(end + 1, " ") : end;
    return true;
}

bool parse_cpu_list(const char *text, cpu_set_t *cpus)
{
    CPU_ZERO(cpus);
    do {
        unsigned long first, last;
        if (!next_range(&text, CPU_SETSIZE, &first, &last))
            return false;
        for (; first <= last; first++)
            CPU_SET(first, cpus);
    } while (*text);
    return true;
}

static bool read_cpus(struct pmu *pmu, const char *file)
{
    char *text = read_small_file("%s/%s", pmu->folder, file);
    bool found = text && parse_cpu_list(text, &pmu->cpus);
    free(text);
    return found;
}

struct pmus pmus_read(void)
{
    struct pmus pmus = {0};
    struct strings names = {0};
    list_folder(&names, "%s/bus/event_source/devices", sysfs_root());
    for (size_t i = 0; i < names.count; i++) {
        struct pmu *pmu = PUSH(pmus.list);
        *pmu = (struct pmu){.name = xstrdup(names.items[i])};
        pmu->folder = xasprintf("%s/bus/event_source/devices/%s", sysfs_root(), pmu->name);
        char *type = read_small_file("%s/type", pmu->folder);
        pmu->type = type ? (uint32_t)strtoul(type, NULL, 10) : UINT32_MAX;
        free(type);
        pmu->is_core = read_cpus(pmu, "cpus") || strcmp(pmu->name, "cpu") == 0;
        pmu->cpu_bound = !pmu->is_core && read_cpus(pmu, "cpumask");
        pmus.core_count += pmu->is_core;
    }
    strings_free(&names);
    return pmus;
}

void pmus_free(struct pmus *pmus)
{
    for (size_t i = 0; i < pmus->list.count; i++) {
        free(pmus->list.items[i].name);
        free(pmus->list.items[i].folder);
    }
    free(pmus->list.items);
}

static bool names_unit(const char *name, const char *pattern)
{
    size_t length = strlen(pattern);
    const char *rest = name + length;
    return fnmatch(pattern, name, 0) == 0 || (strncmp(name, pattern, length) == 0 && rest[0] == '_' && rest[1] &&
                                              !rest[1 + strspn(rest + 1, "0123456789")]);
}

bool pmu_matches(const struct pmu *pmu, const char *pattern)
{
    return names_unit(pmu->name, pattern) ||
           (strncmp(pmu->name, "uncore_", 7) == 0 && names_unit(pmu->name + 7, pattern));
}

static __u64 *config_field(struct perf_event_attr *attr, const char *name)
{
    if (strcmp(name, "config") == 0)
        return &attr->config;
    if (strcmp(name, "config1") == 0)
        return &attr->config1;
    return strcmp(name, "config2") == 0 ? &attr->config2 : NULL;
}

bool pmu_set_term(const struct pmu *pmu, const char *term, uint64_t value, struct perf_event_attr *attr)
{
    __u64 *field = config_field(attr, term);
    if (field) {
        *field = value;
        return true;
    }
    char *format = read_small_file("%s/format/%s", pmu->folder, term); /* "config:0-7,32-35" */
    char *ranges = format;
    field = format ? config_field(attr, strsep(&ranges, ":")) : NULL;
    const char *at = ranges;
    unsigned long bit, last;
    while (field && at && next_range(&at, 64, &bit, &last)) {
        for (; bit <= last; bit++, value >>= 1)
            *field = (*field & ~(1ULL << bit)) | (value & 1) << bit;
    }
    free(format);
    return field && !value;
}
