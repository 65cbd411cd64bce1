#include "measure/session/hidden_failures.h"

#include <unistd.h>

#include "base/path.h"
#include "base/secrets.h"
#include "measure/launch/drain.h"
#include "measure/session/script.h"

/* In the words of dash, bash, busybox and the C library. */
static const char *const start_failures[] = {"not found",
                                             "No such file",
                                             "Permission denied",
                                             "Exec format error",
                                             "cannot execute",
                                             "bad interpreter",
                                             "Text file busy",
                                             "Argument list too long",
                                             "Directory nonexistent",
                                             "Is a directory",
                                             NULL};
static const char *const loader_failures[] = {
    ": error while loading shared libraries: ", ": symbol lookup error: ", "' not found (required by ", NULL};
static const char *const crashes[] = {"Segmentation fault",       "Illegal instruction",   "Bus error",
                                      "Floating point exception", "Aborted (core dumped)", NULL};
static const char *const usage_failures[] = {"invalid option", "unrecognized option", "unknown option", NULL};
static const char *const starters[] = {"env",     "nice",   "nohup", "timeout", "xargs",
                                       "taskset", "stdbuf", "chrt",  "setsid",  NULL};

static bool holds_any(const char *line, const char *const *phrases)
{
    while (*phrases && !strstr(line, *phrases))
        phrases++;
    return *phrases;
}

static bool fail_for(const struct workload *workload, const char *cause, struct error *err)
{
    char *command = masked(workload->recipe.command); /* before it is cut */
    error_set(err, EXIT_WORKLOAD, "a part of the workload `%.300s` could not run: %s", command, cause);
    free(command);
    return false;
}

static bool can_access(const struct workload *workload, const char *path, int mode)
{
    char *place = path_from(workload->side->folder, path);
    bool can = *path && access(place, mode) == 0;
    free(place);
    return can;
}

bool check_programs_exist(const struct workload *workload, struct error *err)
{
    struct script script = workload_script(workload);
    bool ok = true;
    for (size_t i = 0; ok && i < script.count; i++) {
        const struct script_command *command = &script.items[i];
        char *path = script_program(workload, command);
        if (command->is_certain && !can_access(workload, path, X_OK)) {
            char *cause = xasprintf("%s: %s", command->words.items[0],
                                    can_access(workload, path, F_OK) ? "Permission denied" : "not found");
            ok = fail_for(workload, cause, err);
            free(cause);
        }
        free(path);
    }
    script_free(&script);
    return ok;
}

static bool names_a_missing_argument(const struct workload *workload, const struct script_command *command,
                                     const char *complaint)
{
    bool found = false;
    for (size_t i = 1; !found && i < command->words.count; i++) {
        const char *word = command->words.items[i], *at = strstr(complaint, word);
        char *path = path_from(command->folder, word);
        found = at && strchr(" '", at[-1]) && strchr(":'", at[strlen(word)]) && !can_access(workload, path, F_OK);
        free(path);
    }
    return found;
}

/* "SCRIPT: 3: ..." or "SCRIPT: line 3: ..." */
static bool has_line_number(const char *complaint)
{
    const char *number = complaint + (strncmp(complaint, ": line ", 7) == 0 ? 7 : 2);
    size_t digits = strspn(number, "0123456789");
    return digits && number[digits] == ':';
}

/* Whether this command, as `speaker`, says that it or what it starts did not get going. */
static bool admits_failure(const struct workload *workload, const struct script_command *command, const char *speaker,
                           const char *complaint)
{
    for (size_t i = 0; has_line_number(complaint) && i < command->words.count; i++) {
        if (same_text(basename(speaker), basename(command->words.items[i])))
            return holds_any(complaint, start_failures) && !strstr(complaint, ": cd: ");
    }
    if (!same_text(basename(speaker), basename(command->words.items[0])))
        return false;
    if (name_index(starters, basename(speaker), -1) >= 0)
        return holds_any(complaint, start_failures);
    return command->feeds_pipe &&
           (holds_any(complaint, usage_failures) ||
            (strstr(complaint, "No such file") && names_a_missing_argument(workload, command, complaint)));
}

/* The shells that a program such as make starts may probe for what is not there, so only the workload's own counts. */
static bool is_own_shells(const struct workload *workload, const struct script *script, const char *speaker,
                          const char *complaint)
{
    if (!is_shell(speaker) || !same_text(basename(speaker), basename(workload->argv.items[0])) ||
        !holds_any(complaint, start_failures))
        return false;
    bool is_own = workload->argv.count > 2 && strpbrk(workload->argv.items[2], "$*");
    for (size_t i = 0; i < script->count; i++) {
        char *named = xasprintf(" %s: ", script->items[i].words.items[0]);
        is_own |= strstr(complaint, named) || (script->items[i].input && strstr(complaint, script->items[i].input));
        free(named);
    }
    return is_own || strstr(complaint, ": cannot create ") || strstr(complaint, ": line ");
}

static bool tells_of_failure(const struct workload *workload, const struct script *script, const char *line)
{
    for (const char *const *crash = crashes; *crash; crash++) {
        if (is_shell(workload->argv.items[0]) && strncmp(line, *crash, strlen(*crash)) == 0)
            return true;
    }
    const char *complaint = strstr(line, ": ");
    if (!complaint)
        return false;
    char *speaker = xstrndup(line, complaint - line);
    bool tells = holds_any(complaint, loader_failures) || is_own_shells(workload, script, speaker, complaint) ||
                 (same_text(speaker, "/usr/bin/env") && holds_any(complaint, start_failures));
    for (size_t i = 0; !tells && i < script->count; i++)
        tells = admits_failure(workload, &script->items[i], speaker, complaint);
    free(speaker);
    return tells;
}

bool check_complaints(const struct workload *workload, const struct buffer *stderr_tail, struct error *err)
{
    const char *text = stderr_tail->length ? stderr_tail->data : "";
    if (!holds_any(text, start_failures) && !holds_any(text, loader_failures) && !holds_any(text, crashes) &&
        !holds_any(text, usage_failures))
        return true;
    struct script script = workload_script(workload);
    struct strings lines = {0};
    strings_split(&lines, text, '\n');
    size_t i = stderr_tail->length == DRAIN_TAIL_BYTES; /* the first line may be cut */
    while (i < lines.count && !tells_of_failure(workload, &script, lines.items[i]))
        i++;
    bool ok = i >= lines.count;
    if (!ok) {
        char *line = masked_output(lines.items[i], false);
        fail_for(workload, line, err);
        free(line);
    }
    strings_free(&lines);
    script_free(&script);
    return ok;
}
