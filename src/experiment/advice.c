#include "experiment/advice.h"

#include <math.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/number.h"
#include "base/path.h"
#include "experiment/replays.h"
#include "git/git.h"

static void add_word(struct buffer *line, const char *word)
{
    buffer_add_char(line, ' ');
    escape_shell(line, word);
}

static void add_option(struct buffer *line, const char *option, const char *value)
{
    if (!value)
        return;
    add_word(line, option);
    add_word(line, value);
}

static void add_verdict_options(struct buffer *line, const struct comparison_settings *settings)
{
    add_option(line, "--db", settings->named_database);
    add_option(line, "--metric", settings->metric);
    if (settings->direction != DIRECTION_NONE)
        add_option(line, "--direction", settings->direction == DIRECTION_HIGHER ? "higher" : "lower");
    if (!isnan(settings->threshold))
        buffer_printf(line, " --threshold %g", 100 * settings->threshold);
}

/* The commands that both sides ran. */
struct matched_commands {
    ARRAY(const struct benchmark *) processes[SIDE_COUNT];
    const struct run *runs[SIDE_COUNT];
    const struct recipe *first[SIDE_COUNT];
    char *folder; /* where they ran, in this work tree */
};

static bool find_commands(struct matched_commands *commands, const struct comparison *comparison)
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
    return commands->folder;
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

/* The options that `ab` takes once for all sides. The caller frees them. */
static char *shared_options(const struct benchmark *process)
{
    const struct recipe *recipe = process->recipe;
    struct buffer line = {0};
    buffer_printf(&line, "%s%s%s%s%s", recipe->shell ? " --shell" : "",
                  recipe->read_output || is_unread_harness(process) ? " --read-output" : "",
                  recipe->ignore_failure ? " --ignore-failure" : "", recipe->system_wide ? " --all-cpus" : "",
                  recipe->energy ? " --energy" : "");
    for (size_t i = 0; i < recipe->extractions.count; i++)
        add_option(&line, "--extract", recipe->extractions.items[i]);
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
    for (size_t i = 0; i < a->events.count; i++)
        add_option(line, "--events", a->events.items[i]);
    if (a->group_size)
        add_option(line, "--group-size", whole_number(a->group_size).text);
    if (a->warmups)
        add_option(line, "--warmup", whole_number(a->warmups).text);
    if (a->timeout > 0)
        buffer_printf(line, " --timeout %gs", a->timeout);
    add_parameters(line, commands);
    return alike;
}

static bool files_are_unchanged(const struct matched_commands *commands)
{
    struct name_set seen = {0};
    bool unchanged = true;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < commands->processes[side].count; i++) {
            const struct fingerprint *files = &commands->processes[side].items[i]->fingerprint;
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

static bool commit_has(const char *folder, const char *commit, const char *path)
{
    struct error absent;
    char *object = xasprintf("%s:./%s", commit, path);
    char *found = git_output(folder, (const char *[]){"cat-file", "-e", "--end-of-options", object, NULL}, &absent);
    bool has = found;
    free(found);
    free(object);
    return has;
}

/* A worktree has only what is tracked: programs must be built there, and inputs brought in. `run` was not told how
 * its program was built, so without a Makefile the shell is made to ask for that. */
static void add_build(struct buffer *line, const struct matched_commands *commands)
{
    const char *commit = commands->runs[BASE]->git_commit;
    struct name_set seen = {0};
    struct buffer links = {0};
    bool needs_build = false;
    for (size_t i = 0; !commands->first[BASE]->setup && i < commands->processes[BASE].count; i++) {
        const struct fingerprint *files = &commands->processes[BASE].items[i]->fingerprint;
        for (const struct fingerprinted_file *file = files->items; file < files->items + files->count; file++) {
            size_t known = seen.names.count;
            if (*file->path == '/' || name_set_add(&seen, file->path) < known ||
                same_text(file->path, commands->processes[BASE].items[i]->recipe->input) ||
                commit_has(commands->folder, commit, file->path))
                continue;
            if (file->role != FILE_NAMED || !is_unchanged(commands->folder, file)) {
                needs_build = true;
                continue;
            }
            char *place = path_from(commands->folder, file->path);
            buffer_add_text(&links, links.length ? " && install -Dp" : "install -Dp");
            add_word(&links, place);
            add_word(&links, file->path);
            free(place);
        }
    }
    bool has_makefile = needs_build && commit_has(commands->folder, commit, "Makefile");
    bool asks = needs_build && !has_makefile;
    if (needs_build)
        buffer_printf(&links, "%s%s", links.length ? " && " : "", has_makefile ? "make" : "");
    add_option(line, "--build", links.length ? links.data : NULL);
    if (asks)
        buffer_printf(line, "%s\"${BUILD:?set it to your build command}\"", links.length ? "" : " --build ");
    buffer_free(&links);
    name_set_free(&seen);
}

static bool add_revisions(struct buffer *line, const struct matched_commands *commands)
{
    const struct run *a = commands->runs[BASE], *b = commands->runs[CANDIDATE];
    bool is_edited = b->git_dirty == GIT_DIRTY;
    if (!a->git_commit || !b->git_commit || a->git_dirty == GIT_DIRTY ||
        (!is_edited && same_text(a->git_commit, b->git_commit)) || !commit_has(commands->folder, a->git_commit, "") ||
        !commit_has(commands->folder, b->git_commit, ""))
        return false;
    char *revisions = xasprintf("%.12s,%.12s", a->git_commit, is_edited ? "." : b->git_commit);
    add_option(line, "--revs", revisions);
    free(revisions);
    return true;
}

static bool add_sides(struct buffer *line, const struct matched_commands *commands)
{
    if (commands->first[BASE]->in_suite)
        return commands->first[CANDIDATE]->in_suite && add_revisions(line, commands);
    if (!add_recipe_options(line, commands))
        return false;
    const struct recipe *first = commands->first[BASE], *second = commands->first[CANDIDATE];
    const char *a = typed(commands, BASE, NULL, first->command), *b = typed(commands, CANDIDATE, NULL, second->command);
    bool differ = !same_text(a, b) || !same_text(first->input, second->input) ||
                  !same_text(first->setup, second->setup) || !same_text(first->prepare, second->prepare);
    if (differ) {
        add_word(line, a);
        add_word(line, b);
        return files_are_unchanged(commands);
    }
    if (!add_revisions(line, commands))
        return false;
    add_build(line, commands);
    buffer_add_text(line, first->shell ? " --" : " -- ");
    first->shell ? add_word(line, a) : buffer_add_text(line, a);
    return true;
}

char *ab_line(const struct comparison *comparison, const char *more)
{
    struct matched_commands commands = {0};
    struct buffer line = {0};
    bool ok = find_commands(&commands, comparison);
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
    ok = ok && add_sides(&line, &commands);
    free(commands.processes[BASE].items);
    free(commands.processes[CANDIDATE].items);
    free(commands.folder);
    if (!ok)
        buffer_free(&line);
    return line.data;
}

/* By id: the new runs will move @. */
char *line_to_measure_again(struct store *store, const struct comparison *comparison, const char *more)
{
    struct replays replays = {0};
    struct error refusal;
    bool can_rerun = find_replays(&replays, store, comparison, 1, &refusal);
    replays_free(&replays);
    if (!can_rerun)
        return ab_line(comparison, more);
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
