#include "measure/session/workload.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/secrets.h"
#include "formats/extract.h"
#include "measure/collect/pmu.h"
#include "measure/launch/program.h"
#include "plan/words.h"

#define SHELL "/bin/sh"

char *recipe_command(const struct recipe *recipe)
{
    if (recipe->command)
        return xstrdup(recipe->command);
    if (!recipe->shell)
        return join_words(&recipe->words);
    struct buffer line = {0};
    for (size_t i = 0; i < recipe->words.count; i++)
        buffer_printf(&line, "%s%s", i ? " " : "", recipe->words.items[i]);
    return buffer_take(&line);
}

bool recipe_uses(const struct recipe *recipe, const char *placeholder)
{
    char *command = recipe_command(recipe);
    const char *const texts[] = {command, recipe->setup, recipe->prepare, recipe->input};
    bool used = false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        used |= texts[i] && strstr(texts[i], placeholder);
    free(command);
    return used;
}

static char *fill(const void *context, const char *text)
{
    const struct workload *workload = context;
    return scan_fill(workload->scan, workload->combination, text);
}

/* Split first and filled in afterwards, so that a value stays inside its word. */
static bool make_words(struct workload *workload, const struct recipe *given, struct error *err)
{
    struct recipe *recipe = &workload->recipe;
    struct strings split = {0}, filled = {0};
    bool ok = given->words.count || split_words(given->command, &split, err);
    const struct strings *words = given->words.count ? &given->words : &split;
    for (size_t i = 0; ok && i < words->count; i++) {
        char *word = fill(workload, words->items[i]);
        bool sets_variable = !recipe->words.count && is_assignment(words->items[i]);
        strings_add(sets_variable ? &recipe->environment : &recipe->words, word);
        if (!sets_variable)
            strings_add(&workload->argv, word);
        strings_add(&filled, word);
        free(word);
    }
    recipe->command = join_words(&filled);
    strings_free(&split);
    strings_free(&filled);
    return ok && (recipe->words.count || error_input(err, "`%s` sets variables but runs nothing", recipe->command));
}

static bool make_script(struct workload *workload, const char *command, struct error *err)
{
    workload->recipe.command = fill(workload, command);
    strings_add(&workload->argv, SHELL);
    strings_add(&workload->argv, "-c");
    strings_add(&workload->argv, workload->recipe.command);
    return command[strspn(command, " \t\n")] || error_input(err, "the command is empty");
}

/* The name must spell out every parameter, since it is the benchmark's identity. */
static bool make_name(struct workload *workload, const char *given, const char *command, struct error *err)
{
    const struct scan *scan = workload->scan;
    if (given && !*given)
        return error_input(err, "--name is empty");
    char *start = given ? fill(workload, given) : xstrdup(workload->recipe.command);
    struct buffer name = {0};
    buffer_add_text(&name, start);
    free(start);
    for (size_t i = 0; i < scan->parameters.count; i++) {
        const struct parameter *parameter = &scan->parameters.items[i];
        if (!strstr(given ? given : command, parameter->placeholder))
            buffer_printf(&name, "/%s=%s", parameter->name, scan_value(scan, workload->combination, i));
    }
    workload->recipe.name = buffer_take(&name);
    workload->has_given_name = given;
    return true;
}

static bool check_input(const struct recipe *recipe, struct error *err)
{
    struct stat status;
    if (!recipe->input)
        return true;
    if (stat(recipe->input, &status) != 0 || access(recipe->input, R_OK) != 0) {
        if (errno == ENOENT && *recipe->input && (recipe->setup || recipe->prepare || recipe->in_suite))
            return true; /* they may make it, or the build */
        return error_input(err, "cannot read --input %s: %s", recipe->input, strerror(errno));
    }
    if (S_ISDIR(status.st_mode))
        return error_input(err, "--input %s is a folder", recipe->input);
    if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))
        return error_input(err, "--input %s is a pipe, which only the first execution could read; save it to a file",
                           recipe->input);
    return true;
}

static bool choose_cpus(struct workload *workload, struct error *err)
{
    const char *list = workload->recipe.cpus;
    cpu_set_t before, granted;
    if (!list)
        return true;
    if (!parse_cpu_list(list, &workload->cpus))
        return error_input(err, "--cpu takes a list like 2 or 0-3,8, not '%s'", list);
    /* Only trying tells: a process may widen its affinity, but not past its cpuset. */
    sched_getaffinity(0, sizeof before, &before);
    bool ok = sched_setaffinity(0, sizeof workload->cpus, &workload->cpus) == 0 &&
              sched_getaffinity(0, sizeof granted, &granted) == 0 && CPU_EQUAL(&granted, &workload->cpus);
    sched_setaffinity(0, sizeof before, &before);
    return ok || error_input(err, "--cpu %s names a CPU that is not available; CPUs count from 0", list);
}

/* So that they are masked also where nothing names them, as in what the workload prints. */
static void learn_given_secrets(const struct workload *workload)
{
    struct strings others = {0};
    for (size_t i = 0; i < workload->scan->parameters.count; i++) {
        char *parameter = xasprintf("%s=%s", workload->scan->parameters.items[i].name,
                                    scan_value(workload->scan, workload->combination, i));
        strings_add(&others, parameter);
        free(parameter);
    }
    const char *const fixtures[] = {workload->recipe.setup, workload->recipe.prepare, workload->recipe.cleanup};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        strings_add(&others, "-c");
        strings_add(&others, fixtures[i] ? fixtures[i] : "");
    }
    learn_secrets(&others);
    learn_secrets(&workload->variables);
    learn_secrets(&workload->argv);
    strings_free(&others);
}

bool workload_make(struct workload *workload, const struct side *side, const struct recipe *recipe,
                   const struct scan *scan, size_t combination, struct error *err)
{
    struct recipe rest = *recipe;
    rest.name = rest.command = NULL;
    rest.words = rest.parameters = (struct strings){0};
    *workload = (struct workload){.side = side, .scan = scan, .combination = combination};
    workload->recipe = recipe_copy(&rest, fill, workload);
    char *command = recipe_command(recipe);
    bool ok = (recipe->shell ? make_script(workload, command, err) : make_words(workload, recipe, err)) &&
              make_name(workload, recipe->name, command, err) && check_input(&workload->recipe, err) &&
              check_extractions(&workload->recipe.extractions, err) && choose_cpus(workload, err);
    free(command);
    if (side->variable)
        strings_add(&workload->variables, side->variable);
    if (side->folder && *side->folder == '/') {
        char *folder = xasprintf("PWD=%s", side->folder);
        strings_add(&workload->variables, folder);
        free(folder);
    }
    for (size_t i = 0; i < workload->recipe.environment.count; i++)
        strings_add(&workload->variables, workload->recipe.environment.items[i]);
    if (ok)
        learn_given_secrets(workload);
    return ok;
}

void workload_free(struct workload *workload)
{
    recipe_free(&workload->recipe);
    free(workload->path);
    strings_free(&workload->argv);
    strings_free(&workload->wrapped);
    strings_free(&workload->variables);
}

char *recipe_full_name(const struct recipe *recipe)
{
    struct scan scan;
    struct error unused;
    struct workload workload = {.scan = &scan};
    bool ok = scan_parse(&scan, &recipe->parameters, &unused) && make_name(&workload, recipe->name, "", &unused);
    char *name = masked(ok ? workload.recipe.name : "");
    workload_free(&workload);
    scan_free(&scan);
    return name;
}

char *workload_find_program(const struct workload *workload, const char *name)
{
    const char *search = NULL;
    for (size_t i = 0; i < workload->variables.count; i++) {
        if (strncmp(workload->variables.items[i], "PATH=", 5) == 0)
            search = workload->variables.items[i] + 5;
    }
    return find_program(name, search, workload->side->folder);
}

void workload_locate(struct workload *workload, const struct strings *wrapper)
{
    free(workload->path);
    workload->path = workload_find_program(workload, workload->argv.items[0]);
    strings_free(&workload->wrapped);
    const struct strings *parts[] = {wrapper, &workload->argv};
    for (size_t part = 0; wrapper->count && *workload->path && part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < parts[part]->count; i++)
            strings_add(&workload->wrapped, parts[part]->items[i]);
    const char *input = workload->recipe.input;
    char *own = input && workload->recipe.in_suite ? path_from(workload->side->folder, input) : NULL;
    if (own && (access(own, F_OK) == 0 || access(input, F_OK) != 0))
        replace_text((char **)&workload->recipe.input, own);
    free(own);
}

/* A revision's worktree is the counterpart of the user's, so the current folder stands for both. */
static char *folder_in_work_tree(void)
{
    char *root = git_work_tree_root(NULL), *here = realpath(".", NULL);
    if (root && here) {
        char *inside = here + strlen(root);
        inside = xstrdup(*inside ? inside + 1 : ".");
        free(here);
        here = inside;
    }
    free(root);
    return here;
}

struct benchmark *workload_benchmark(const struct workload *workload, struct run *run)
{
    struct benchmark *benchmark = run_benchmark(run, BENCHMARK_PROCESS, workload->recipe.name);
    const struct scan *scan = workload->scan;
    for (size_t i = 0; i < scan->parameters.count; i++)
        benchmark_set_parameter(benchmark, scan->parameters.items[i].name, scan_value(scan, workload->combination, i));
    struct recipe recipe = workload->recipe;
    char *folder = folder_in_work_tree();
    recipe.folder = folder;
    recipe.name = workload->has_given_name ? recipe.name : NULL;
    benchmark_set_recipe(benchmark, &recipe);
    free(folder);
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
