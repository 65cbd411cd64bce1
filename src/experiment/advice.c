#include "experiment/advice.h"

#include <math.h>
#include <sys/param.h>

#include "base/number.h"
#include "base/path.h"
#include "base/secrets.h"
#include "experiment/line.h"
#include "experiment/replays.h"
#include "experiment/revision_advice.h"
#include "git/git.h"

static void add_verdict_options(struct buffer *line, const struct comparison_settings *settings)
{
    add_option(line, "--db", settings->named_database);
    add_option(line, "--metric", settings->metric);
    if (settings->direction != DIRECTION_NONE)
        add_option(line, "--direction", settings->direction == DIRECTION_HIGHER ? "higher" : "lower");
    if (!isnan(settings->threshold))
        buffer_printf(line, " --threshold %g", 100 * settings->threshold);
}

static bool find_commands(struct matched_commands *commands, struct store *store, const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->matches.count; i++) {
        const struct benchmark *const *pair = comparison->matches.items[i].benchmark;
        for (enum role side = BASE; pair[BASE]->recipe && pair[CANDIDATE]->recipe && side < SIDE_COUNT; side++) {
            *PUSH(commands->processes[side]) = pair[side];
            commands->runs[side] = commands->processes[side].items[0]->run;
            commands->first[side] = commands->processes[side].items[0]->recipe;
            if (pair[side]->run != commands->runs[side] || !pair[side]->recipe->command ||
                has_masked_secret(pair[side]->recipe))
                return false;
        }
    }
    const char *folder = commands->first[BASE] ? commands->first[BASE]->folder : NULL;
    if (!folder || !same_text(folder, commands->first[CANDIDATE]->folder))
        return false;
    char *root = git_work_tree_root(NULL), *place = path_from(root, folder);
    commands->folder = realpath(place, NULL);
    free(place);
    free(root);
    commands->surroundings = (struct surroundings){
        commands->folder, .since = fmin(commands->runs[BASE]->time, commands->runs[CANDIDATE]->time)};
    struct error not_own;
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        receipt_read(&commands->receipts[side], store, commands->runs[side], &not_own);
    return commands->folder;
}

static void commands_free(struct matched_commands *commands)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        free(commands->processes[side].items);
        receipt_free(&commands->receipts[side]);
    }
    surroundings_free(&commands->surroundings);
    free(commands->folder);
}

static bool is_scan(const struct matched_commands *commands)
{
    return commands->processes[BASE].count > 1;
}

/* A scan's recipes have their parameters filled in, and its run has the texts as they were typed. */
static const char *typed(const struct matched_commands *commands, enum role side, const char *fact, const char *filled)
{
    const struct run *run = commands->runs[side];
    return !is_scan(commands) ? filled : fact ? pairs_find(&run->facts, fact) : run->command;
}

static void add_parameters(struct buffer *line, const struct matched_commands *commands)
{
    const struct pairs *parameters = &commands->processes[BASE].items[0]->parameters;
    for (size_t p = 0; is_scan(commands) && p < parameters->count; p++) {
        struct name_set values = {0};
        struct buffer definition = {0};
        buffer_add_text(&definition, parameters->items[p].key);
        for (size_t i = 0; i < commands->processes[BASE].count; i++) {
            const char *value = pairs_find(&commands->processes[BASE].items[i]->parameters, parameters->items[p].key);
            size_t known = values.names.count;
            if (value && name_set_add(&values, value) == known)
                buffer_printf(&definition, "%c%s", known ? ',' : '=', value);
        }
        add_option(line, "--param", definition.data);
        buffer_free(&definition);
        name_set_free(&values);
    }
}

/* A given name as it is now, so that the new runs keep it. NULL for a scan, unless its parameters only follow it. */
static char *given_name(const struct matched_commands *commands, enum role side)
{
    const struct benchmark *first = commands->processes[side].items[0];
    if (!first->recipe->name || !is_scan(commands))
        return first->recipe->name ? xstrdup(first->name) : NULL;
    size_t length = strlen(first->name);
    for (size_t p = 0; p < first->parameters.count; p++) {
        char *part = xasprintf("/%s=", first->parameters.items[p].key), *at = strstr(first->name, part);
        length = at ? MIN(length, (size_t)(at - first->name)) : 0;
        free(part);
    }
    return length ? xstrndup(first->name, length) : NULL;
}

static void add_names(struct buffer *line, const struct matched_commands *commands)
{
    char *a = given_name(commands, BASE), *b = given_name(commands, CANDIDATE);
    add_option(line, "--name", b ? a : NULL);
    add_option(line, "--name", a && !same_text(a, b) ? b : NULL);
    free(a);
    free(b);
}

/* The options that `ab` takes once for all sides. The caller frees them. */
static char *shared_options(const struct benchmark *process)
{
    const struct recipe *recipe = process->recipe;
    struct buffer line = {0};
    buffer_printf(&line, "%s%s%s%s%s", recipe->shell ? " --shell" : "",
                  recipe->read_output || is_unread_harness(process) ? " --read-output" : "",
                  recipe->ignore_failure ? " --ignore-failure" : "", recipe->system_wide ? " --all-cpus" : "",
                  recipe->energy ? " --energy" : "");
    add_each(&line, "--extract", &recipe->extractions);
    add_option(&line, "--cpu", recipe->cpus);
    add_option(&line, "--collector", recipe->collector);
    return buffer_take(&line);
}

/* False if the sides, or the processes of a scan, differ in a way that one line cannot say. */
static bool add_recipe_options(struct buffer *line, const struct matched_commands *commands)
{
    const struct recipe *a = commands->first[BASE], *b = commands->first[CANDIDATE];
    char *shared = shared_options(commands->processes[BASE].items[0]);
    bool alike = true;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; alike && i < commands->processes[side].count; i++) {
            const struct recipe *recipe = commands->processes[side].items[i]->recipe, *first = commands->first[side];
            char *own = shared_options(commands->processes[side].items[i]);
            alike = same_text(own, shared) && same_text(recipe->cleanup, first->cleanup) &&
                    same_text(recipe->results_file, first->results_file) && typed(commands, side, NULL, "");
            free(own);
        }
    }
    buffer_add_text(line, shared);
    free(shared);
    const char *const texts[][3] = {
        {"--input", typed(commands, BASE, "input", a->input), typed(commands, CANDIDATE, "input", b->input)},
        {"--setup", typed(commands, BASE, "setup", a->setup), typed(commands, CANDIDATE, "setup", b->setup)},
        {"--prepare", typed(commands, BASE, "prepare", a->prepare), typed(commands, CANDIDATE, "prepare", b->prepare)},
        {"--cleanup", a->cleanup, b->cleanup},
        {"--results-file", a->results_file, b->results_file}};
    const char *const nothing[COUNT_OF(texts)] = {"/dev/null", ":", ":", ":", NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        size_t uses = same_text(texts[i][1], texts[i][2]) ? texts[i][1] != NULL : SIDE_COUNT;
        for (size_t use = 1; use <= uses; use++) {
            alike = alike && (texts[i][use] || nothing[i]);
            add_option(line, texts[i][0], texts[i][use] ? texts[i][use] : nothing[i]);
        }
    }
    add_each(line, "--events", &a->events);
    if (a->group_size)
        add_option(line, "--group-size", whole_number(a->group_size).text);
    if (a->warmups || b->warmups)
        add_option(line, "--warmup", whole_number(MAX(a->warmups, b->warmups)).text);
    add_duration(line, "--timeout", a->timeout > 0 && b->timeout > 0 ? fmax(a->timeout, b->timeout) : 0);
    add_names(line, commands);
    add_parameters(line, commands);
    return alike;
}

static bool files_are_unchanged(struct matched_commands *commands)
{
    struct name_set seen = {0};
    struct error changed;
    bool unchanged = true;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < commands->processes[side].count; i++) {
            const struct benchmark *process = commands->processes[side].items[i];
            const struct fingerprint *files = &process->fingerprint;
            unchanged = unchanged && check_outside_code(&commands->surroundings, process,
                                                        commands->processes[!side].items[i], &changed);
            for (size_t k = 0; unchanged && k < files->count; k++) {
                char *key = xasprintf("%s %s", files->items[k].hash, files->items[k].path);
                size_t known = seen.names.count;
                unchanged = name_set_add(&seen, key) < known || is_unchanged(commands->folder, &files->items[k]);
                free(key);
            }
        }
    }
    name_set_free(&seen);
    return unchanged;
}

static bool recipes_match(const struct recipe *a, const struct recipe *b)
{
    char *first = recipe_to_json(a), *second = recipe_to_json(b);
    bool match = same_text(first, second);
    free(first);
    free(second);
    return match;
}

/* Both revisions are measured with the file as it is now, so it must still say what it said to both runs. */
static bool add_suite(struct buffer *line, struct matched_commands *commands, bool is_picked)
{
    struct run_call a = receipt_call(&commands->receipts[BASE]), b = receipt_call(&commands->receipts[CANDIDATE]);
    double written = a.suite ? change_time(a.suite) : 0;
    bool ok = a.options && same_text(a.suite, b.suite) && written > 0 &&
              written < fmax(commands->runs[BASE]->time, commands->runs[CANDIDATE]->time);
    for (size_t i = 0; ok && i < commands->processes[BASE].count; i++)
        ok = recipes_match(commands->processes[BASE].items[i]->recipe, commands->processes[CANDIDATE].items[i]->recipe);
    if (!ok)
        return false;
    buffer_add_text(line, a.options);
    if (is_picked)
        add_option(line, "--only", commands->first[BASE]->name);
    else if (a.only || b.only)
        buffer_add_text(line, a.only ? a.only : b.only);
    return add_revisions(line, commands);
}

static bool add_sides(struct buffer *line, struct matched_commands *commands)
{
    if (!add_recipe_options(line, commands))
        return false;
    const struct recipe *first = commands->first[BASE], *second = commands->first[CANDIDATE];
    const char *a = typed(commands, BASE, NULL, first->command), *b = typed(commands, CANDIDATE, NULL, second->command);
    if (workloads_differ(first, second)) {
        add_word(line, a);
        add_word(line, b);
        return files_are_unchanged(commands);
    }
    if (!add_revisions(line, commands))
        return false;
    buffer_add_text(line, first->shell ? " --" : " -- ");
    first->shell ? add_word(line, a) : buffer_add_text(line, a);
    return true;
}

char *ab_line(struct store *store, const struct comparison *comparison, const char *more)
{
    struct matched_commands commands = {0};
    struct buffer line = {0};
    bool ok = find_commands(&commands, store, comparison);
    bool is_elsewhere = ok && !is_same_file(commands.folder, ".");
    if (is_elsewhere) {
        buffer_add_text(&line, "env -C");
        add_word(&line, commands.folder);
    }
    buffer_printf(&line, "%sbenchdb ab%s", is_elsewhere ? " " : "", more);
    struct comparison_settings settings = comparison->settings;
    char *database = is_elsewhere && settings.named_database ? realpath(settings.named_database, NULL) : NULL;
    settings.named_database = database ? database : settings.named_database;
    if (ok && !commands.first[BASE]->in_suite) { /* the sides of an `ab` keep its own */
        const struct recipe *recipe = commands.first[BASE];
        settings.metric = settings.metric ? settings.metric : recipe->metric;
        settings.threshold =
            isnan(settings.threshold) && recipe->threshold > 0 ? recipe->threshold : settings.threshold;
    }
    add_verdict_options(&line, &settings);
    free(database);
    if (ok && (commands.first[BASE]->in_suite || commands.first[CANDIDATE]->in_suite))
        ok = add_suite(&line, &commands, comparison->sides[BASE].benchmark);
    else
        ok = ok && add_sides(&line, &commands);
    ok = ok && !strstr(line.data, SECRET_MASK);
    commands_free(&commands);
    if (!ok)
        buffer_free(&line);
    return line.data;
}

/* By id: the new runs will move @. */
char *line_to_measure_again(struct store *store, const struct comparison *comparison, const char *more)
{
    if (!store_is_writable(store))
        return NULL;
    struct replays replays = {.is_advice = true};
    struct error refusal;
    bool can_rerun = find_replays(&replays, store, comparison, 1, &refusal);
    replays_free(&replays);
    if (!can_rerun)
        return ab_line(store, comparison, more);
    struct buffer line = {0};
    buffer_printf(&line, "benchdb compare --rerun%s", more);
    add_verdict_options(&line, &comparison->settings);
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        const char *picked = comparison->sides[side].benchmark;
        char *reference =
            xasprintf("%lld%s%s", (long long)first_run(comparison, side)->id, picked ? ":" : "", picked ? picked : "");
        add_word(&line, reference);
        free(reference);
    }
    return buffer_take(&line);
}
