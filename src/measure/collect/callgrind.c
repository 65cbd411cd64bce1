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

bool callgrind_next_file(const struct buffer *files, struct callgrind_file *file)
{
    const char *end = buffer_text(files) + files->length;
    file->name = file->text ? file->text + strlen(file->text) + 1 : buffer_text(files);
    if (file->name >= end || (file->text = file->name + strlen(file->name) + 1) >= end)
        return false;
    const char *body = after(file->name, CALLGRIND_COUNTS) ? strstr(file->text, "\nevents: ") : NULL;
    const char *last_line = body ? strstr(body, "\ntotals: ") : NULL;
    file->totals = last_line ? last_line + strlen("\ntotals: ") : NULL;
    return true;
}

struct callgrind_totals callgrind_add_up(const struct buffer *files)
{
    struct callgrind_totals totals = {.log = ""};
    struct name_set started = {0}, finished = {0};
    size_t programs = 0, execs = 0;
    for (struct callgrind_file file = {0}; callgrind_next_file(files, &file);) {
        const char *name = file.name, *text = file.text;
        if (after(name, CALLGRIND_LOG)) {
            add_process(&started, name);
            read_log(text, &totals);
        }
        if (!file.totals)
            continue;
        totals.instructions += strtoull(file.totals, NULL, 10);
        programs += strstr(text, "\ndesc: Timerange: Basic block 0 -") != NULL;
        execs += strstr(text, "\ndesc: Trigger: --dump-before=execve") ||
                 strstr(text, "\ndesc: Trigger: --dump-before=fexecve");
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
