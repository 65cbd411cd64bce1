#include "plan/reference.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static bool parse_recent(const char *text, int64_t *back)
{
    *back = text[1] == '~';
    return !text[1] || (text[1] == '~' && (!text[2] || (is_digits(text + 2) && parse_integer(text + 2, back))));
}

bool parse_run_reference(const char *text, struct run_reference *reference, struct error *err)
{
    bool is_commit = strncmp(text, "git:", strlen("git:")) == 0;
    const char *start = is_commit ? text + strlen("git:") : text, *end = strchrnul(start, ':');
    char *run = xstrndup(start, end - start);
    *reference = (struct run_reference){.kind = REFERENCE_LABEL, .benchmark = *end ? end + 1 : NULL};
    bool ok = *run && (!*end || end[1]);
    if (is_commit) {
        reference->kind = REFERENCE_COMMIT;
    } else if (*run == '@') {
        reference->kind = REFERENCE_RECENT;
        ok = ok && parse_recent(run, &reference->number);
    } else if (is_digits(run)) {
        reference->kind = REFERENCE_ID;
        ok = ok && parse_integer(run, &reference->number);
    }
    if (ok && (reference->kind == REFERENCE_COMMIT || reference->kind == REFERENCE_LABEL))
        reference->name = run;
    else
        free(run);
    return ok || error_input(err, "'%s' names no run; use an id, a label, @, @~N or git:REV", text);
}

const char *label_fault(const char *label)
{
    if (!*label)
        return "it is empty";
    if (is_digits(label))
        return "it would be read as a run id";
    if (*label == '@')
        return "@ stands for the latest run";
    if (strchr(label, ':') || strcmp(label, "git") == 0)
        return "it would be read as git:REV or RUN:BENCHMARK";
    if (strchr(label, ','))
        return "a comma separates the runs of one side in `compare`";
    return *label == '-' ? "it would be read as an option" : NULL;
}
