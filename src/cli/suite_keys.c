#include "cli/suite_keys.h"

#include "cli/database.h"
#include "cli/measuring_options.h"
#include "cli/verdict_options.h"
#include "measure/session/workload.h"

#define COMMAND_KEY "command"
#define AT(field) offsetof(struct experiment_settings, field)

enum place { AT_TOP, IN_DEFAULTS, IN_BENCHMARK };

/* The option that a key stands for, with its offset in the settings; without a name if there is none. `names` gets
 * those that come before it. */
static struct option_spec find_key(const char *key, struct strings *names)
{
    struct experiment_settings settings;
    const struct option_group groups[] = {measuring_option_group(&settings), rounds_option_group(&settings),
                                          verdict_option_group(&settings.verdict), build_option_group(&settings)};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct option_spec *spec = groups[i].specs; spec->name; spec++) {
            struct option_spec found = *spec;
            found.offset += (size_t)((char *)groups[i].values - (char *)&settings);
            if (found.offset == AT(recipe.name))
                continue;
            if (same_text(spec->name, key))
                return found;
            strings_add(names, spec->name);
        }
    }
    return (struct option_spec){0};
}

/* A session counts the same events in the same way for all of its recipes. */
static bool is_benchmarks_own(const struct option_spec *spec)
{
    size_t at = spec->offset;
    bool counts = at == AT(recipe.collector) || at == AT(recipe.events) || at == AT(recipe.group_size) ||
                  at == AT(recipe.system_wide) || at == AT(recipe.energy);
    return (at - AT(recipe) < sizeof(struct recipe) && !counts) || at == AT(verdict.metric) ||
           at == AT(verdict.threshold) || at == AT(repetitions);
}

static bool takes_definitions(const struct option_spec *spec)
{
    return spec->kind == OPTION_LIST && strchr(spec->argument, '=');
}

/* In the place of an earlier one of that name, since the order of parameters is part of a benchmark's name. */
static void define(struct strings *list, const char *definition)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strncmp(list->items[i], definition, strcspn(definition, "=") + 1) == 0) {
            replace_text(&list->items[i], definition);
            return;
        }
    }
    strings_add(list, definition);
}

static bool set_flag(const struct option_spec *spec, bool *field, const char *text, struct error *err)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = name_index(words, text, -1);
    *field = index % 2;
    return index >= 0 || error_input(err, "%s takes true or false, not '%s'", spec->name, text);
}

static bool set_list(const struct tree *tree, const struct option_spec *spec, const struct entry *entry,
                     struct strings *list, struct error *err)
{
    struct strings items = {0};
    bool ok = (entry->value->kind != NODE_MAP || takes_definitions(spec) || expect_kind(tree, entry, NODE_LIST, err)) &&
              entry_arguments(tree, entry, &items, err);
    if (!takes_definitions(spec))
        strings_free(list);
    for (size_t i = 0; i < items.count; i++)
        (takes_definitions(spec) ? define : strings_add)(list, items.items[i]);
    strings_free(&items);
    return ok;
}

static bool set_key(const struct suite_keys *keys, const struct option_spec *spec, const struct entry *entry,
                    struct experiment_settings *settings, struct error *err)
{
    const struct tree *tree = &keys->file->tree;
    void *field = (char *)settings + spec->offset;
    const char *text = entry->value->text;
    if (spec->kind == OPTION_LIST)
        return set_list(tree, spec, entry, field, err) &&
               (check_tags(&settings->session.tags, err) || error_at(err, tree, entry->line));
    if (!expect_kind(tree, entry, NODE_TEXT, err))
        return false;
    if (spec->kind == OPTION_TEXT || spec->kind == OPTION_SIDE_TEXT) {
        *(const char **)field = *text ? text : NULL;
        return true;
    }
    bool ok = spec->kind == OPTION_FLAG ? set_flag(spec, field, text, err) : set_option(spec, field, text, err);
    if (ok && spec->offset == AT(verdict.threshold) && settings->verdict.threshold == 0)
        ok = error_input(err, "a benchmark's own threshold is above 0; --threshold 0 works for the whole suite");
    return ok || error_at(err, tree, entry->line);
}

/* A value that the command line overrides is still checked. Its parameters and tags are defined last instead. */
static bool apply_key(const struct suite_keys *keys, const struct option_spec *spec, const struct entry *entry,
                      struct experiment_settings *settings, struct error *err)
{
    if (!option_was_given(keys->call, (char *)keys->settings + spec->offset) || spec->offset == AT(recipe.parameters) ||
        spec->offset == AT(session.tags))
        return set_key(keys, spec, entry, settings, err);
    struct experiment_settings unused = measuring_defaults();
    bool ok = set_key(keys, spec, entry, &unused, err);
    measuring_options_free(&unused);
    return ok;
}

static bool refuse_key(const struct tree *tree, const struct entry *entry, enum place place, struct strings *names,
                       struct error *err)
{
    if (place == IN_BENCHMARK && same_text(entry->key, "name"))
        return refuse_at(err, tree, entry->line, "unknown key 'name': a benchmark's own key is its name");
    for (const char *const *section = suite_sections; place == AT_TOP && *section; section++)
        strings_add(names, *section);
    if (place != AT_TOP)
        strings_add(names, COMMAND_KEY);
    return error_unknown_name(err, "key", entry->key, names) || error_at(err, tree, entry->line);
}

/* Applies either the keys that are a benchmark's own, or the others. */
static bool apply_map(const struct suite_keys *keys, const struct node *map, enum place place, bool own,
                      struct experiment_settings *settings, struct error *err)
{
    const struct tree *tree = &keys->file->tree;
    bool ok = true;
    for (size_t i = 0; ok && map && i < map->entries.count; i++) {
        const struct entry *entry = &map->entries.items[i];
        int section = name_index(suite_sections, entry->key, -1);
        if (place == AT_TOP ? section >= 0 && same_text(suite_sections[section], entry->key)
                            : same_text(entry->key, COMMAND_KEY))
            continue;
        struct strings names = {0};
        struct option_spec spec = find_key(entry->key, &names);
        if (!spec.name)
            ok = refuse_key(tree, entry, place, &names, err);
        else if (is_benchmarks_own(&spec) == own)
            ok = apply_key(keys, &spec, entry, settings, err);
        else if (place == IN_BENCHMARK)
            ok = refuse_at(err, tree, entry->line, "%s holds for the whole suite; move it to `defaults`", entry->key);
        strings_free(&names);
    }
    return ok;
}

static bool apply_shared(const struct suite_keys *keys, bool own, struct experiment_settings *settings,
                         struct error *err)
{
    return apply_map(keys, keys->file->tree.root, AT_TOP, own, settings, err) &&
           apply_map(keys, keys->file->defaults, IN_DEFAULTS, own, settings, err);
}

bool read_suite_settings(const struct suite_keys *keys, struct error *err)
{
    struct strings *tags = &keys->settings->session.tags, given = *tags;
    *tags = (struct strings){0};
    bool ok = apply_shared(keys, false, keys->settings, err);
    for (size_t i = 0; i < given.count; i++)
        define(tags, given.items[i]);
    strings_free(&given);
    return ok;
}

static bool read_command(const struct tree *tree, const struct entry *command, struct recipe *recipe, struct error *err)
{
    recipe->command = command->value->text;
    return command->value->kind == NODE_LIST && command->value->entries.count
               ? entry_arguments(tree, command, &recipe->words, err)
               : expect_kind(tree, command, NODE_TEXT, err);
}

/* A parameter from `defaults` or the command line is for the benchmarks that use it. */
static bool keep_used_parameters(const struct tree *tree, const struct entry *own, struct recipe *recipe,
                                 struct error *err)
{
    struct strings all = recipe->parameters, owned = {0};
    recipe->parameters = (struct strings){0};
    bool ok = !own || entry_arguments(tree, own, &owned, err);
    for (size_t i = 0; ok && i < all.count; i++) {
        const char *definition = all.items[i];
        char *placeholder = xasprintf("{%.*s}", (int)strcspn(definition, "="), definition);
        if (recipe_uses(recipe, placeholder) || !strchr(definition, '='))
            strings_add(&recipe->parameters, definition);
        else if (own && strings_contain(&owned, definition))
            ok = refuse_at(err, tree, own->line, "a parameter changes nothing: put %s in the command", placeholder);
        free(placeholder);
    }
    strings_free(&all);
    strings_free(&owned);
    return ok;
}

bool read_suite_recipe(const struct suite_keys *keys, const struct entry *benchmark, struct recipe *recipe,
                       struct error *err)
{
    const struct tree *tree = &keys->file->tree;
    const struct node *map = benchmark->value->kind == NODE_MAP ? benchmark->value : NULL;
    const struct entry *command = map ? node_find(map, COMMAND_KEY) : benchmark;
    command = command ? command : node_find(keys->file->defaults, COMMAND_KEY);
    const struct strings *given = &keys->settings->recipe.parameters;

    /* Its texts are borrowed, and its lists its own. */
    struct experiment_settings own = {.recipe = keys->settings->recipe, .verdict = keys->settings->verdict};
    recipe_copy_lists(&own.recipe);
    strings_free(&own.recipe.parameters);
    bool ok = apply_shared(keys, true, &own, err) && apply_map(keys, map, IN_BENCHMARK, true, &own, err) &&
              (command ? read_command(tree, command, &own.recipe, err)
                       : refuse_at(err, tree, benchmark->line, "the benchmark '%s' has no command", benchmark->key));
    for (size_t i = 0; i < given->count; i++)
        define(&own.recipe.parameters, given->items[i]);
    ok = ok && keep_used_parameters(tree, node_find(map, "param"), &own.recipe, err);
    own.recipe.name = benchmark->key;
    own.recipe.in_suite = true;
    own.recipe.repetitions = own.repetitions;
    adopt_verdict_options(&own);
    *recipe = own.recipe;
    return ok;
}
