#include "measure/collect/callgrind.h"

#include "base/names.h"

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static void add_process(struct name_set *processes, const char *file_name)
{
    const char *id = strchr(file_name, '.') + 1;
    char *digits = xstrndup(id, strspn(id, "0123456789"));
    name_set_add(processes, digits);
    free(digits);
}

static void read_log(const char *text, struct callgrind_totals *totals)
{
    const char *complaint = strstr(text, "unhandled instruction");
    if (complaint && !totals->died_of_it) {
        totals->unknown_instruction = complaint;
        totals->died_of_it = strstr(complaint, "default action of signal 4");
    }
    if (strlen(text) > strlen(totals->log))
        totals->log = text;
}

struct callgrind_totals callgrind_add_up(const struct buffer *files)
{
    struct callgrind_totals totals = {.log = ""};
    struct name_set started = {0}, finished = {0};
    size_t programs = 0, execs = 0;
    for (const char *name = buffer_text(files), *end = name + files->length, *text;
         name < end && (text = name + strlen(name) + 1) < end; name = text + strlen(text) + 1) {
        if (after(name, CALLGRIND_LOG)) {
            add_process(&started, name);
            read_log(text, &totals);
        }
        const char *last_line = after(name, CALLGRIND_COUNTS) ? strstr(text, "\ntotals: ") : NULL;
        if (!last_line)
            continue;
        totals.instructions += strtoull(last_line + strlen("\ntotals: "), NULL, 10);
        programs += strstr(text, "\ndesc: Timerange: Basic block 0 -") != NULL;
        execs += strstr(text, "\ndesc: Trigger: --dump-before=execve\n") != NULL;
        if (strstr(text, "\ndesc: Trigger: Program termination\n"))
            add_process(&finished, name);
    }
    totals.finished = finished.names.count;
    for (size_t i = 0; i < started.names.count; i++)
        totals.unfinished += name_set_find(&finished, started.names.items[i]) == NAME_ABSENT;
    totals.has_unseen_start = programs > 1 + execs;
    name_set_free(&started);
    name_set_free(&finished);
    return totals;
}
