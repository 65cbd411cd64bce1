#include "measure/session/workload.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure/launch/program.h"
#include "plan/words.h"

#define SHELL "/bin/sh"

char *side_command(const struct side *side, const struct measure_settings *settings)
{
    if (side->line)
        return xstrdup(side->line);
    if (!settings->shell)
        return join_words(side->words);
    struct buffer line = {0};
    for (size_t i = 0; i < side->words->count; i++)
        buffer_printf(&line, "%s%s", i ? " " : "", side->words->items[i]);
    return buffer_take(&line);
}

/* Split first and filled in afterwards, so that a value stays inside its word. */
static bool make_words(struct workload *workload, struct error *err)
{
    const struct side *side = workload->side;
    struct strings split = {0}, filled = {0};
    bool ok = !side->line || split_words(side->line, &split, err);
    const struct strings *words = side->line ? &split : side->words;
    for (size_t i = 0; ok && i < words->count; i++) {
        char *word = scan_fill(workload->scan, workload->combination, words->items[i]);
        bool sets_variable = !workload->argv.count && is_assignment(words->items[i]);
        strings_add(sets_variable ? &workload->variables : &workload->argv, word);
        strings_add(&filled, word);
        free(word);
    }
    workload->command = join_words(&filled);
    strings_free(&split);
    strings_free(&filled);
    return ok && (workload->argv.count || error_input(err, "`%s` sets variables but runs nothing", workload->command));
}

static bool make_script(struct workload *workload, const char *command, struct error *err)
{
    workload->command = scan_fill(workload->scan, workload->combination, command);
    strings_add(&workload->argv, SHELL);
    strings_add(&workload->argv, "-c");
    strings_add(&workload->argv, workload->command);
    return command[strspn(command, " \t\n")] || error_input(err, "the command is empty");
}

/* The name must spell out every parameter, since it is the benchmark's identity. */
static bool make_name(struct workload *workload, const struct measure_settings *settings, const char *command,
                      struct error *err)
{
    const struct scan *scan = workload->scan;
    const char *given = workload->side->name ? workload->side->name : settings->name;
    if (given && !*given)
        return error_input(err, "--name is empty");
    char *start = given ? scan_fill(scan, workload->combination, given) : xstrdup(workload->command);
    struct buffer name = {0}, suffix = {0};
    buffer_add_text(&name, start);
    free(start);
    for (size_t i = 0; i < scan->parameters.count; i++) {
        const struct parameter *parameter = &scan->parameters.items[i];
        size_t before = suffix.length;
        buffer_printf(&suffix, "/%s=%s", parameter->name, scan_value(scan, workload->combination, i));
        if (!strstr(given ? given : command, parameter->placeholder))
            buffer_add_text(&name, suffix.data + before);
    }
    workload->name = buffer_take(&name);
    workload->suffix = buffer_take(&suffix);
    return true;
}

static bool check_input(const struct workload *workload, struct error *err)
{
    struct stat status;
    if (!workload->input)
        return true;
    if (stat(workload->input, &status) != 0 || access(workload->input, R_OK) != 0) {
        if (errno == ENOENT && *workload->input && (workload->setup || workload->prepare))
            return true; /* they may make it */
        return error_input(err, "cannot read --input %s: %s", workload->input, strerror(errno));
    }
    if (S_ISDIR(status.st_mode))
        return error_input(err, "--input %s is a folder", workload->input);
    if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))
        return error_input(err, "--input %s is a pipe, which only the first execution could read; save it to a file",
                           workload->input);
    return true;
}

bool workload_make(struct workload *workload, const struct side *side, const struct measure_settings *settings,
                   const struct scan *scan, size_t combination, struct error *err)
{
    *workload = (struct workload){.side = side, .scan = scan, .combination = combination};
    workload->input = scan_fill(scan, combination, settings->input);
    workload->setup = scan_fill(scan, combination, settings->setup);
    workload->prepare = scan_fill(scan, combination, settings->prepare);
    workload->cleanup = scan_fill(scan, combination, settings->cleanup);
    if (side->variable)
        strings_add(&workload->variables, side->variable);
    if (side->folder && *side->folder == '/') {
        char *folder = xasprintf("PWD=%s", side->folder);
        strings_add(&workload->variables, folder);
        free(folder);
    }
    workload->side_variable_count = workload->variables.count;
    char *command = side_command(side, settings);
    bool ok = (settings->shell ? make_script(workload, command, err) : make_words(workload, err)) &&
              make_name(workload, settings, command, err) && check_input(workload, err);
    free(command);
    return ok;
}

void workload_free(struct workload *workload)
{
    char *texts[] = {workload->name,  workload->suffix,  workload->command, workload->input,
                     workload->setup, workload->prepare, workload->cleanup, workload->path};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    strings_free(&workload->argv);
    strings_free(&workload->variables);
}

void workload_locate(struct workload *workload)
{
    const char *search = NULL;
    for (size_t i = 0; i < workload->variables.count; i++) {
        if (strncmp(workload->variables.items[i], "PATH=", 5) == 0)
            search = workload->variables.items[i] + 5;
    }
    free(workload->path);
    workload->path = find_program(workload->argv.items[0], search, workload->side->folder);
}

static void record_executable(const char *path, const char *folder, struct run *run)
{
    char *place = path_from(folder, path);
    char *hash = *path ? hash_file(place) : NULL;
    if (hash) {
        run_set_fact(run, "executable", path);
        run_set_fact(run, "executable_hash", hash);
    }
    free(hash);
    free(place);
}

void workload_record_facts(const struct workload *workload, bool shell, struct run *run)
{
    const char *folder = workload->side->folder;
    struct strings words = {0};
    struct error needs_shell;
    if (!shell) {
        record_executable(workload->path, folder, run);
    } else if (split_words(workload->command, &words, &needs_shell)) { /* else it may run any number of programs */
        char *path = find_program(words.items[0], NULL, folder);
        record_executable(path, folder, run);
        free(path);
    }
    strings_free(&words);
    for (size_t i = workload->side_variable_count; i < workload->variables.count; i++)
        strings_add(&words, workload->variables.items[i]);
    char *given = join_words(&words);
    if (*given)
        run_set_fact(run, "environment", given);
    free(given);
    strings_free(&words);
}

struct benchmark *workload_benchmark(const struct workload *workload, struct run *run, const char *name)
{
    struct benchmark *benchmark = run_benchmark(run, name);
    const struct scan *scan = workload->scan;
    for (size_t i = 0; i < scan->parameters.count; i++)
        benchmark_set_parameter(benchmark, scan->parameters.items[i].name, scan_value(scan, workload->combination, i));
    return benchmark;
}

void shell_job_make(struct shell_job *shell, const char *command, const struct side *side, bool shown)
{
    *shell = (struct shell_job){.argv = {(char *)SHELL, (char *)"-c", (char *)command}};
    shell->variables[0] = (char *)side->variable;
    shell->job = (struct job){.path = SHELL,
                              .folder = side->folder,
                              .argv = shell->argv,
                              .variables = shell->variables,
                              .shown = shown,
                              .output = OUTPUT_AS_STDERR};
}
