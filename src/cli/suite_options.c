#include "cli/suite_options.h"

#include <errno.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/path.h"
#include "cli/suite_keys.h"
#include "measure/session/workload.h"

static const struct option_spec specs[] = {
    {"only", 0, OPTION_LIST, offsetof(struct suite, only), "GLOB",
     .help = "Only the suite's benchmarks that match; may be repeated"},
    {"suite", 0, OPTION_TEXT, offsetof(struct suite, path), "FILE",
     .help = "The suite file (default: " SUITE_FILE_NAME " at the top of the work tree)"},
    {0},
};

struct option_group suite_option_group(struct suite *suite)
{
    return (struct option_group){"Without a command:", specs, suite};
}

char *suite_path(const struct suite *suite)
{
    char *root = suite->path ? NULL : git_work_tree_root(NULL);
    char *path =
        suite->path ? xstrdup(suite->path) : path_from(root && !is_same_file(root, ".") ? root : NULL, SUITE_FILE_NAME);
    free(root);
    return path;
}

static bool read_file(const struct invocation *call, struct suite *suite, struct error *err)
{
    char *path = suite_path(suite);
    bool ok = suite->path || access(path, F_OK) == 0
                  ? suite_file_read(&suite->file, path, err)
                  : error_input(err,
                                "there is no command, and no %s; `benchdb init` writes one\n"
                                "usage: benchdb %s [OPTION...] %.*s\n`benchdb %s --help` has examples",
                                path, call->command->name, (int)strcspn(call->command->usage, "\n"),
                                call->command->usage, call->command->name);
    suite->real_path = realpath(path, NULL);
    free(path);
    return ok;
}

static const char *absolute(struct suite *suite, const char *path)
{
    char *here = getcwd(NULL, 0), *whole = path_from(here, path);
    const char *kept = name_set_keep(&suite->texts, whole);
    free(whole);
    free(here);
    return kept;
}

/* A revision has no counterpart of a folder outside the work tree, and a pipe has no folder. */
static bool enter_folder(struct invocation *call, enum workloads workloads, struct suite *suite, struct recipe *given,
                         struct error *err)
{
    replace_text(&call->db, absolute(suite, call->db));
    guard_database(call->db);
    if (given->input)
        given->input = absolute(suite, given->input);
    const char *file = suite->file.tree.source;
    char *folder = xasprintf("%.*s.", (int)(basename(file) - file), file);
    char *root = git_work_tree_root(NULL), *its_root = git_work_tree_root(folder);
    bool is_outside = workloads == SUITE_AT_REVISIONS && root && !its_root;
    const char *target = is_outside ? root : suite->real_path ? folder : ".";
    bool ok = chdir(target) == 0 || error_input(err, "cannot enter %s: %s", target, strerror(errno));
    char *here = getcwd(NULL, 0);
    if (here)
        setenv("PWD", here, 1);
    free(here);
    free(its_root);
    free(root);
    free(folder);
    return ok;
}

struct picking {
    struct suite *suite;
    struct name_set names;
    bool *is_matched; /* for each --only */
};

static bool is_picked(struct picking *picking, const char *key, const char *name)
{
    const struct strings *globs = &picking->suite->only;
    bool picked = !globs->count;
    for (size_t i = 0; i < globs->count; i++)
        if (glob_selects(globs->items[i], key) || glob_selects(globs->items[i], name))
            picked = picking->is_matched[i] = true;
    return picked;
}

static void add_recipe(struct suite *suite, struct recipe recipe, const struct scan *scan, size_t combination)
{
    recipe_copy_lists(&recipe);
    for (size_t i = 0; i < scan->parameters.count; i++) {
        /* A value's leading space is dropped, and lets it be empty. */
        free(recipe.parameters.items[i]);
        recipe.parameters.items[i] =
            xasprintf("%s= %s", scan->parameters.items[i].name, scan_value(scan, combination, i));
    }
    *PUSH(suite->recipes) = recipe;
}

static bool add_combinations(struct picking *picking, const struct recipe *recipe, struct error *err)
{
    struct scan scan;
    bool ok = scan_parse(&scan, &recipe->parameters, err) &&
              (*recipe->name || error_input(err, "a benchmark needs a name")) &&
              (picking->names.names.count + scan.combinations <= MAX_COMBINATIONS ||
               error_input(err, "the suite is over the limit of %d benchmarks", MAX_COMBINATIONS));
    for (size_t i = 0; ok && i < scan.combinations; i++) {
        struct workload workload;
        size_t known = picking->names.names.count;
        ok = workload_make(&workload, &(struct side){0}, recipe, &scan, i, err) &&
             (name_set_add(&picking->names, workload.recipe.name) == known ||
              error_input(err, "two benchmarks are named '%s'", workload.recipe.name));
        if (ok && is_picked(picking, recipe->name, workload.recipe.name))
            add_recipe(picking->suite, *recipe, &scan, i);
        workload_free(&workload);
    }
    scan_free(&scan);
    return ok;
}

static bool check_parameters_are_used(const struct suite *suite, const struct strings *given, struct error *err)
{
    bool used = true;
    for (size_t i = 0; used && i < given->count; i++) {
        char *placeholder = xasprintf("{%.*s}", (int)strcspn(given->items[i], "="), given->items[i]);
        used = false;
        for (size_t r = 0; !used && r < suite->recipes.count; r++)
            used = recipe_uses(&suite->recipes.items[r], placeholder);
        if (!used)
            error_set(err, EXIT_BAD_INPUT, "--param changes nothing: no benchmark has %s", placeholder);
        free(placeholder);
    }
    return used;
}

static bool read_recipes(const struct suite_keys *keys, struct suite *suite, struct error *err)
{
    struct picking picking = {suite, .is_matched = xcalloc(suite->only.count + 1, sizeof(bool))};
    bool ok = true;
    for (size_t i = 0; ok && i < suite->file.benchmarks->entries.count; i++) {
        const struct entry *benchmark = &suite->file.benchmarks->entries.items[i];
        struct recipe recipe;
        ok = read_suite_recipe(keys, benchmark, &recipe, err) &&
             (add_combinations(&picking, &recipe, err) || error_at(err, &suite->file.tree, benchmark->line));
        recipe_free_lists(&recipe);
    }
    for (size_t i = 0; ok && i < suite->only.count; i++)
        ok = picking.is_matched[i] ||
             error_unknown_name(err, "benchmark", suite->only.items[i], &picking.names.names) ||
             error_prefix(err, "--only");
    name_set_free(&picking.names);
    free(picking.is_matched);
    return ok && check_parameters_are_used(suite, &keys->settings->recipe.parameters, err);
}

/* A number that all have is that of the rounds, as with -r. */
static void share_repetitions(struct suite *suite, struct experiment_settings *settings)
{
    int64_t first = suite->recipes.items->repetitions;
    for (size_t i = 0; i < suite->recipes.count; i++)
        if (!first || suite->recipes.items[i].repetitions != first)
            return;
    settings->repetitions = first;
    for (size_t i = 0; i < suite->recipes.count; i++)
        suite->recipes.items[i].repetitions = 0;
}

bool choose_workloads(struct invocation *call, enum workloads workloads, struct suite *suite,
                      struct experiment_settings *settings, struct error *err)
{
    if (workloads == ONE_COMMAND)
        return (!suite->path && !suite->only.count) ||
               error_input(err, "--%s is for a suite file, which takes the place of the command",
                           suite->path ? "suite" : "only");
    struct suite_keys keys = {call, &suite->file, settings};
    bool ok = read_file(call, suite, err) &&
              (!settings->recipe.name || error_input(err, "a suite's benchmarks have their names; --only picks one")) &&
              select_side(call, 0, 1, err) && enter_folder(call, workloads, suite, &settings->recipe, err) &&
              read_suite_settings(&keys, err) && read_recipes(&keys, suite, err);
    if (ok)
        share_repetitions(suite, settings);
    return ok;
}

struct side suite_or_command(const struct suite *suite, const struct recipe *command)
{
    return suite->recipes.count ? (struct side){suite->recipes.items, .recipe_count = suite->recipes.count}
                                : (struct side){command, .recipe_count = 1};
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->recipes.count; i++)
        recipe_free_lists(&suite->recipes.items[i]);
    free(suite->recipes.items);
    free(suite->real_path);
    strings_free(&suite->only);
    name_set_free(&suite->texts);
    suite_file_free(&suite->file);
}
