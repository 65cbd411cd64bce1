#include "measure/collect/encode.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "measure/collect/generic.h"
#include "model/metric.h"

static const char *const tool_events[] = {"duration_time", "user_time", "system_time"};

/* Missing from one machine, these are no mistake. */
static const char *const common_pmus[] = {"cpu",  "cpu_*", "power",   "power_core", "msr",  "uncore_*", "cstate_*",
                                          "arm*", "amd_*", "apple_*", "intel_*",    "i915", "imc*",     "cha"};

char *with_modifiers(const char *name, const char *modifiers)
{
    const char *mark = strrchr(name, ':');
    char *bare = mark ? xstrndup(name, mark - name) : NULL;
    bool attached = !*modifiers || strchr(name, '/') || (bare && metric_is_variant(name, bare));
    free(bare);
    return xasprintf("%s%s%s", name, attached ? "" : ":", modifiers);
}

static struct encoding *add_encoding(struct encoded_event *encoded, const struct pmu *pmu, const char *name)
{
    struct encoding *encoding = PUSH(encoded->encodings);
    *encoding = (struct encoding){.name = xstrdup(name), .unit = xstrdup(""), .scale = 1, .pmu = pmu};
    encoding->attr.type = pmu ? pmu->type : 0;
    return encoding;
}

/* On a hybrid CPU each kind of core is counted apart, under the name "PMU/EVENT/". */
static struct encoding *add_named_encoding(const struct pmus *pmus, const struct pmu *pmu, const char *name,
                                           struct encoded_event *encoded)
{
    char *full = pmu->is_core && pmus->core_count > 1 ? xasprintf("%s/%s/", pmu->name, name) : xstrdup(name);
    struct encoding *encoding = add_encoding(encoded, pmu, full);
    free(full);
    return encoding;
}

static bool set_term(struct encoding *encoding, const char *key, const char *value)
{
    char *end = NULL;
    errno = 0;
    uint64_t number = value ? strtoull(value, &end, strncasecmp(value, "0x", 2) == 0 ? 16 : 10) : 1;
    if (value && (errno || end == value || *end || *value == '-'))
        return false;
    return pmu_set_term(encoding->pmu, key, number, &encoding->attr);
}

static bool set_alias(struct encoding *encoding, const char *alias)
{
    const char *folder = encoding->pmu->folder;
    char *terms = read_small_file("%s/events/%s", folder, alias);
    bool ok = terms;
    for (char *rest = terms, *value; ok && (value = strsep(&rest, ","));) {
        const char *key = strsep(&value, "=");
        ok = (value && *value == '?') || set_term(encoding, key, value); /* '?' is for the user to fill in */
    }
    char *scale = read_small_file("%s/events/%s.scale", folder, alias);
    char *unit = read_small_file("%s/events/%s.unit", folder, alias);
    if (scale)
        encoding->scale = strtod(scale, NULL);
    if (unit)
        replace_text(&encoding->unit, unit);
    free(terms);
    free(scale);
    free(unit);
    return ok;
}

/* Before Linux 6.6 Arm's PMUs refuse a generic event that names one of them, so there the PMU's own name is used. */
static bool set_core_event(const struct pmus *pmus, struct encoding *encoding, const char *name)
{
    struct perf_event_attr generic = {0};
    if (!encoding->pmu->is_core || !generic_event(name, &generic) || generic.type == PERF_TYPE_SOFTWARE)
        return false;
    const char *const *aliases =
        pmus->core_count > 1 && strncmp(encoding->pmu->name, "cpu", 3) != 0 ? arm_aliases(&generic) : NULL;
    for (; aliases && *aliases; aliases++) {
        if (set_alias(encoding, *aliases))
            return true;
    }
    encoding->attr.config = generic.config;
    if (generic.type != PERF_TYPE_RAW) {
        encoding->attr.type = generic.type;
        encoding->attr.config |= pmus->core_count > 1 ? (uint64_t)encoding->pmu->type << 32 : 0;
    }
    return true;
}

/* Cuts off the next term, and the quotes in it. */
static char *next_term(char **rest)
{
    char *term = *rest, *out = term, *at = term;
    for (bool quoted = false; *at && (quoted || *at != ','); at++) {
        if (*at == '\'')
            quoted = !quoted;
        else
            *out++ = *at;
    }
    *rest = *at ? at + 1 : at;
    *out = 0;
    return term;
}

static bool set_terms(const struct pmus *pmus, struct encoding *encoding, const char *terms)
{
    char *copy = xstrdup(terms);
    bool ok = true;
    for (char *rest = copy; ok && *rest;) {
        char *value = next_term(&rest);
        const char *key = strsep(&value, "=");
        if (value && *value && strcmp(key, "name") == 0)
            replace_text(&encoding->name, value);
        else
            ok = set_term(encoding, key, value) ||
                 (!value && (set_core_event(pmus, encoding, key) || set_alias(encoding, key)));
    }
    free(copy);
    return ok;
}

static enum event_kind encode_terms(const struct pmus *pmus, const struct event *event, struct encoded_event *encoded)
{
    char *name = xasprintf("%s/%s/", event->name, event->terms);
    bool ok = true;
    for (size_t i = 0; ok && i < pmus->list.count; i++) {
        if (pmu_matches(&pmus->list.items[i], event->name))
            ok = set_terms(pmus, add_encoding(encoded, &pmus->list.items[i], name), event->terms);
    }
    free(name);
    if (!ok) /* each CPU has only some of the energy domains */
        return fnmatch("power/energy-*/*", event->text, 0) == 0 ? EVENT_ABSENT : EVENT_UNKNOWN;
    if (encoded->encodings.count)
        return EVENT_ENCODED;
    for (size_t i = 0; i < COUNT_OF(common_pmus); i++) {
        if (fnmatch(common_pmus[i], event->name, 0) == 0)
            return EVENT_ABSENT;
    }
    return EVENT_UNKNOWN;
}

static enum event_kind encode_tracepoint(const char *name, struct encoded_event *encoded)
{
    static const char *const mounts[] = {"kernel/tracing", "kernel/debug/tracing"};
    const char *colon = strchr(name, ':');
    if (strncmp(name, "mem:", 4) == 0 || strpbrk(name, "*?["))
        return EVENT_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(mounts); i++) {
        char *folder = xasprintf("%s/%s/events", sysfs_root(), mounts[i]);
        bool mounted = access(folder, X_OK) == 0;
        char *id = mounted ? read_small_file("%s/%.*s/%s/id", folder, (int)(colon - name), name, colon + 1) : NULL;
        bool missing = mounted && !id && errno == ENOENT;
        free(folder);
        if (missing)
            return EVENT_UNKNOWN;
        if (id) {
            struct encoding *encoding = add_encoding(encoded, NULL, name);
            encoding->attr.type = PERF_TYPE_TRACEPOINT;
            encoding->attr.config = strtoull(id, NULL, 10);
            free(id);
            return EVENT_ENCODED;
        }
    }
    /* "cycles:z" is a bad modifier, not a tracepoint. */
    char *subsystem = xstrndup(name, colon - name);
    bool is_event = generic_event(subsystem, &(struct perf_event_attr){0});
    free(subsystem);
    return is_event ? EVENT_UNKNOWN : EVENT_HIDDEN;
}

static enum event_kind encode_name(const struct pmus *pmus, const char *name, struct encoded_event *encoded)
{
    for (size_t i = 0; i < COUNT_OF(tool_events); i++) {
        if (strcmp(name, tool_events[i]) == 0)
            return (enum event_kind)(EVENT_DURATION + i);
    }
    if (strchr(name, ':'))
        return encode_tracepoint(name, encoded);
    struct perf_event_attr attr = {0};
    bool generic = generic_event(name, &attr);
    if (generic && (attr.type == PERF_TYPE_SOFTWARE || pmus->core_count <= 1)) {
        struct encoding *encoding = add_encoding(encoded, NULL, name);
        encoding->attr = attr;
        if (attr.type == PERF_TYPE_SOFTWARE && attr.config <= PERF_COUNT_SW_TASK_CLOCK) {
            encoding->scale = 1e-6;
            replace_text(&encoding->unit, "msec");
        }
        return EVENT_ENCODED;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < pmus->list.count; i++) {
        const struct pmu *pmu = &pmus->list.items[i];
        char *alias = generic ? NULL : read_small_file("%s/events/%s", pmu->folder, name);
        if (alias || (generic && pmu->is_core))
            ok = set_terms(pmus, add_named_encoding(pmus, pmu, name, encoded), name);
        free(alias);
    }
    return ok && encoded->encodings.count ? EVENT_ENCODED : EVENT_UNKNOWN;
}

static void set_modifiers(struct encoding *encoding, const char *modifiers)
{
    struct perf_event_attr *attr = &encoding->attr;
    if (strpbrk(modifiers, "ukh")) {
        attr->exclude_user = !strchr(modifiers, 'u');
        attr->exclude_kernel = !strchr(modifiers, 'k');
        attr->exclude_hv = !strchr(modifiers, 'h');
    }
    if (strpbrk(modifiers, "GH")) {
        attr->exclude_guest = !strchr(modifiers, 'G');
        attr->exclude_host = !strchr(modifiers, 'H');
    } else {
        attr->exclude_guest = !encoding->pmu || encoding->pmu->is_core; /* the others refuse it */
    }
    attr->exclude_idle = strchr(modifiers, 'I') != NULL;
    attr->pinned = strchr(modifiers, 'D') != NULL;
    attr->exclusive = strchr(modifiers, 'e') != NULL;
    for (const char *at = modifiers; *at; at++) {
        if (*at == 'p' && attr->precise_ip < 3)
            attr->precise_ip++;
    }
}

struct encoded_event encode_event(const struct pmus *pmus, const struct event_item *item, const struct event *event)
{
    /* perf applies a group's modifiers without printing them, which would store "cycles:u" as "cycles". */
    struct buffer inherited = {0};
    for (const char *at = item->modifiers; *at; at++) {
        if (strchr("ukhGHI", *at) && !strchr(event->modifiers, *at))
            buffer_add_char(&inherited, *at);
    }
    char *shown = xasprintf("%s%s", event->modifiers, buffer_text(&inherited));
    char *all = xasprintf("%s%s", event->modifiers, item->modifiers);
    struct encoded_event encoded = {.text = with_modifiers(event->text, buffer_text(&inherited)),
                                    .has_levels = strpbrk(all, "ukh")};
    encoded.kind = event->terms ? encode_terms(pmus, event, &encoded) : encode_name(pmus, event->name, &encoded);
    for (size_t i = 0; i < encoded.encodings.count; i++) {
        struct encoding *encoding = &encoded.encodings.items[i];
        char *bare = encoding->name;
        encoding->name = with_modifiers(bare, shown);
        set_modifiers(encoding, all);
        free(bare);
    }
    buffer_free(&inherited);
    free(shown);
    free(all);
    return encoded;
}

void encoded_event_free(struct encoded_event *encoded)
{
    for (size_t i = 0; i < encoded->encodings.count; i++) {
        free(encoded->encodings.items[i].name);
        free(encoded->encodings.items[i].unit);
    }
    free(encoded->encodings.items);
    free(encoded->text);
}

void known_event_names(const struct pmus *pmus, struct strings *names)
{
    generic_event_names(names);
    for (size_t i = 0; i < COUNT_OF(tool_events); i++)
        strings_add(names, tool_events[i]);
    for (size_t i = 0; i < pmus->list.count; i++) {
        struct strings aliases = {0};
        list_folder(&aliases, "%s/events", pmus->list.items[i].folder);
        for (size_t a = 0; a < aliases.count; a++) {
            char *name = xasprintf("%s/%s/", pmus->list.items[i].name, aliases.items[a]);
            if (!strchr(aliases.items[a], '.'))
                strings_add(names, name);
            free(name);
        }
        strings_free(&aliases);
    }
}
