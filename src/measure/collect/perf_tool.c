#include "measure/collect/perf_tool.h"

#include <string.h>

#include "base/capture.h"
#include "formats/perf_capture.h"
#include "measure/launch/program.h"

static const char separator[] = {PERF_CAPTURE_SEPARATOR, 0};

enum answer { PERF_COUNTS, PERF_COUNTS_SOME, PERF_LACKS, PERF_DENIED, PERF_REJECTS, PERF_BROKEN };

const char *perf_program(void)
{
    const char *program = getenv("BENCHDB_PERF");
    return program && *program ? program : "perf";
}

char *perf_complaint(const char *messages)
{
    static const char *const chatter[] = {"Events enabled", "Events disabled", "Error:"};
    for (const char *at = messages; *(at += strspn(at, " \t\n"));) {
        char *line = xstrndup(at, strcspn(at, "\n"));
        bool says_something = true;
        for (size_t i = 0; i < COUNT_OF(chatter); i++)
            says_something &= strcmp(line, chatter[i]) != 0;
        if (says_something)
            return line;
        at += strlen(line);
        free(line);
    }
    return xstrdup("it printed no rows");
}

static enum answer judge_rows(const char *text)
{
    size_t rows = 0, lacking = 0;
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        rows += *line != *separator && memchr(line, *separator, length);
        lacking += strncmp(line, "<not supported>", 15) == 0;
        line += length;
    }
    return !rows ? PERF_BROKEN : lacking == rows ? PERF_LACKS : lacking ? PERF_COUNTS_SOME : PERF_COUNTS;
}

static enum answer judge_failure(const char *text)
{
    if (strstr(text, "Access to performance monitoring") || strcasestr(text, "permission"))
        return PERF_DENIED;
    if (strstr(text, "event syntax error"))
        return PERF_REJECTS;
    return strstr(text, "not supported") || strstr(text, "No supported events") ? PERF_LACKS : PERF_BROKEN;
}

static enum answer ask_perf(struct collector *collector, const char *events)
{
    const char *scope = collector->system_wide ? "-a" : "--";
    struct capture perf =
        capture_start((const char *[]){perf_program(), "stat", "-x", separator, "-e", events, scope, "true", NULL});
    bool ran = capture_wait(&perf);
    buffer_add_text(&perf.err, buffer_text(&perf.out));
    const char *text = buffer_text(&perf.err);
    enum answer answer = ran ? judge_rows(text) : judge_failure(text);
    if (answer == PERF_BROKEN) {
        free(collector->perf_problem);
        collector->perf_problem = perf.start_errno ? xstrdup(strerror(perf.start_errno)) : perf_complaint(text);
        collector->perf_is_missing = perf.start_errno || strstr(text, "perf not found for kernel");
    }
    capture_free(&perf);
    return answer;
}

struct event_selection {
    struct collector *collector;
    const struct pmus *pmus;
    struct counter_set *set; /* NULL to select all without asking */
    const struct event *unknown;
};

static bool select_event(struct event_selection *selection, const struct event *event,
                         const struct encoded_event *encoded)
{
    struct collector *collector = selection->collector;
    enum event_kind kind = encoded->kind;
    if (is_tool_event(kind))
        return false;
    if (!selection->set)
        return true;
    if (collector->perf_problem || selection->unknown)
        return false;
    enum answer answer = ask_perf(collector, encoded->text);
    if (answer == PERF_COUNTS || answer == PERF_COUNTS_SOME)
        return true;
    if (kind == EVENT_HIDDEN)
        strings_add(&collector->hidden, encoded->text);
    else if (answer == PERF_REJECTS && kind == EVENT_UNKNOWN)
        selection->unknown = event;
    else if (answer == PERF_DENIED)
        strings_add(&collector->denied, encoded->text);
    else if (answer != PERF_BROKEN)
        counter_set_add_row(selection->set, encoded->text, EVENT_ABSENT);
    return false;
}

static void add_item(struct event_selection *selection, const struct event_item *item, struct buffer *events)
{
    size_t selected = 0;
    for (size_t i = 0; i < item->events.count; i++) {
        struct encoded_event encoded = encode_event(selection->pmus, item, &item->events.items[i]);
        if (select_event(selection, &item->events.items[i], &encoded)) {
            bool opens_group = item->is_group && !selected++;
            buffer_printf(events, "%s%s%s", events->length ? "," : "", opens_group ? "{" : "", encoded.text);
        }
        encoded_event_free(&encoded);
    }
    if (selected)
        buffer_printf(events, "}%s%s", *item->modifiers ? ":" : "", item->modifiers);
}

static char *select_events(struct event_selection *selection, const struct event_group *group)
{
    struct buffer events = {0};
    for (size_t i = 0; i < group->count; i++)
        add_item(selection, &group->items[i], &events);
    return buffer_take(&events);
}

/* perf's own are 0 in some versions, and missing when it attaches to a process. */
static void add_clock_rows(const struct pmus *pmus, const struct event_item *item, struct counter_set *set)
{
    for (size_t i = 0; i < item->events.count; i++) {
        struct encoded_event encoded = encode_event(pmus, item, &item->events.items[i]);
        if (is_tool_event(encoded.kind))
            counter_set_add_row(set, encoded.text, encoded.kind);
        encoded_event_free(&encoded);
    }
}

static const struct event *prepare(struct collector *collector, const struct pmus *pmus,
                                   const struct event_group *group, struct counter_set *set)
{
    if (collector->perf_problem)
        return NULL;
    struct event_selection selection = {collector, pmus, NULL, NULL};
    char *events = select_events(&selection, group);
    if (*events && ask_perf(collector, events) != PERF_COUNTS) {
        free(events);
        replace_text(&collector->perf_problem, NULL); /* it may be one event's fault */
        selection.set = set;
        events = select_events(&selection, group);
    }
    for (size_t i = 0; i < group->count && !collector->perf_problem; i++)
        add_clock_rows(pmus, &group->items[i], set);
    char *path = find_program(perf_program(), NULL, NULL);
    const char *const argv[] = {path, "stat", "-x", separator, "-e", events};
    for (size_t i = 0; *events && !collector->perf_problem && i < COUNT_OF(argv); i++)
        strings_add(&set->perf_argv, argv[i]);
    free(path);
    free(events);
    return selection.unknown;
}

static void equip(const struct counter_set *set, struct job *job)
{
    job->perf_argv = set->perf_argv.items;
}

const struct collector_type perf_collector = {"perf", .prepare = prepare, .equip = equip};
