#include "experiment/replays.h"

#include <unistd.h>

#include "base/path.h"
#include "base/secrets.h"
#include "experiment/cache.h"
#include "experiment/outside_code.h"
#include "experiment/stand_in.h"
#include "measure/collect/collector.h"
#include "measure/session/fingerprint.h"

bool is_unchanged(const char *folder, const struct fingerprinted_file *file)
{
    char *place = path_from(folder, file->path), *hash = hash_file(place);
    bool same = same_text(hash, file->hash);
    free(hash);
    free(place);
    return same;
}

char *find_kept(const struct replay *replay, const struct fingerprinted_file *file)
{
    const char *cache = replay->receipt.cache;
    if (file->role != FILE_EXECUTABLE || !receipt_whereabouts(&replay->receipt, file->path).real ||
        !cache_touch(cache, file->hash))
        return NULL;
    return path_from(cache, file->hash);
}

bool is_unread_harness(const struct benchmark *process)
{
    const struct caveats *caveats = &process->run->caveats;
    for (const struct caveat *caveat = caveats->items; caveat < caveats->items + caveats->count; caveat++)
        if (caveat->kind == CAVEAT_HARNESS_OUTPUT_DISCARDED &&
            (caveat->benchmark ? same_text(caveat->benchmark, process->name) : process->parameters.count > 0))
            return true;
    return false;
}

bool has_masked_secret(const struct recipe *recipe)
{
    char *text = recipe_to_json(recipe);
    bool has = strstr(text, SECRET_MASK);
    free(text);
    return has;
}

bool workloads_differ(const struct recipe *a, const struct recipe *b)
{
    return !same_text(a->command, b->command) || !same_text(a->input, b->input) || !same_text(a->setup, b->setup) ||
           !same_text(a->prepare, b->prepare);
}

static bool rival_had_another(const struct replays *replays, size_t index, const struct fingerprinted_file *file)
{
    for (size_t rival = 0; rival < replays->count; rival++) {
        const struct fingerprint *files = &replays->items[rival].processes.items[index]->fingerprint;
        for (size_t i = 0; i < files->count; i++)
            if (same_text(files->items[i].path, file->path) && !same_text(files->items[i].hash, file->hash))
                return true;
    }
    return false;
}

/* Also where only a rival had another file in this place, or a setup will write there: the sides are then started
 * alike, whatever it builds. */
bool needs_stand_in(const struct replays *replays, size_t side, size_t index, const struct fingerprinted_file *file)
{
    const struct replay *replay = &replays->items[side];
    return rival_had_another(replays, index, file) ||
           was_made_by_setup(&replay->receipt, replay->processes.items[index], file) ||
           !is_unchanged(replay->receipt.folder, file);
}

static bool check_swap(const struct replay *replay, const struct benchmark *process, size_t number, struct error *err)
{
    const char *path = process->fingerprint.items[number].path;
    const char *script = script_that_mentions(replay->receipt.folder, process, basename(path));
    return (!script && can_stand_in(process, number)) ||
           error_input(err, "`%s` would not use the same %s as in run %lld: %s names it where it cannot be swapped",
                       process->recipe->command, path, (long long)replay->run->id, script ? script : "the command");
}

/* A setup can be trusted to make an input again, but not a program: the sources have moved on. */
static bool check_file(const struct replays *replays, size_t side, size_t index, size_t number, struct error *err)
{
    const struct replay *replay = &replays->items[side];
    const struct benchmark *process = replay->processes.items[index];
    const struct fingerprinted_file *file = &process->fingerprint.items[number];
    char *kept = find_kept(replay, file);
    bool is_kept = kept, is_made = was_made_by_setup(&replay->receipt, process, file);
    free(kept);
    if (is_kept)
        return !needs_stand_in(replays, side, index, file) || check_swap(replay, process, number, err);
    if (is_made && (file->role != FILE_NAMED || rival_had_another(replays, index, file)))
        return error_input(err, "the setup of run %lld made a %s that was not kept, and may make another now",
                           (long long)replay->run->id, file->path);
    return is_made || is_unchanged(replay->receipt.folder, file) ||
           error_input(err, "%s has changed since run %lld, and %s", file->path, (long long)replay->run->id,
                       file->role == FILE_EXECUTABLE ? "it is a script, or the cache has no copy of it"
                       : file->role == FILE_LIBRARY
                           ? "libraries are not kept"
                           : "a file that is only an argument, as a script or an input is, is not kept");
}

/* `seen` spares a scan's many processes from reading the same files, though each has a command of its own to swap in.
 */
static bool check_files(const struct replays *replays, size_t side, struct error *err)
{
    const struct replay *replay = &replays->items[side];
    struct name_set seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < replay->processes.count; i++) {
        const struct benchmark *process = replay->processes.items[i];
        for (size_t k = 0; ok && k < process->fingerprint.count; k++) {
            const struct fingerprinted_file *file = &process->fingerprint.items[k];
            char *key = xasprintf("%d %s %s", !!process->recipe->setup, file->hash, file->path);
            size_t known = seen.names.count;
            if (name_set_add(&seen, key) == known || file->role == FILE_EXECUTABLE)
                ok = check_file(replays, side, i, k, err);
            free(key);
        }
    }
    name_set_free(&seen);
    return ok;
}

static bool replays_differ(const struct replay *a, const struct replay *b, size_t index)
{
    const struct benchmark *first = a->processes.items[index], *second = b->processes.items[index];
    return workloads_differ(first->recipe, second->recipe) || !same_text(a->receipt.folder, b->receipt.folder) ||
           first->recipe->shell != second->recipe->shell || !same_text(first->recipe->cpus, second->recipe->cpus) ||
           ((first->fingerprint.count || second->fingerprint.count) &&
            !fingerprints_match(&first->fingerprint, &second->fingerprint));
}

/* Sides that are alike in all that is replayed come out the same, whatever made the runs differ. */
static bool check_sides_differ(const struct replay *base, const struct replay *candidate, struct error *err)
{
    for (size_t i = 0; i < base->processes.count; i++)
        if (replays_differ(base, candidate, i))
            return true;
    return error_input(err,
                       "`%s` would be measured against itself: runs %lld and %lld have the same command and files, and "
                       "what it inherits, starts or reads by itself was not kept",
                       base->processes.items[0]->recipe->command, (long long)base->run->id,
                       (long long)candidate->run->id);
}

/* A fingerprint leaves out what the run itself wrote. */
static bool check_programs_are_known(const struct replay *replay, struct error *err)
{
    for (size_t i = 0; i < replay->processes.count; i++) {
        const struct benchmark *process = replay->processes.items[i];
        if (!process->recipe->shell &&
            (!process->fingerprint.count || process->fingerprint.items->role != FILE_EXECUTABLE))
            return error_input(err, "run %lld rewrote the program of `%s` as it went, so that was not kept",
                               (long long)replay->run->id, process->recipe->command);
    }
    return true;
}

static bool check_surroundings(const struct replays *replays, size_t side, struct error *err)
{
    const struct replay *replay = &replays->items[side], *rival = &replays->items[!side];
    struct surroundings surroundings = {replay->receipt.folder, .since = replay->run->time,
                                        .is_glance = replays->is_advice};
    bool ok = true;
    for (size_t i = 0; ok && i < replay->processes.count; i++)
        ok = check_outside_code(&surroundings, replay->processes.items[i], rival->processes.items[i], err);
    surroundings_free(&surroundings);
    return ok;
}

static bool check_process(const struct replay *replay, const struct benchmark *process, struct error *err)
{
    long long id = replay->run->id;
    if (!receipt_covers(&replay->receipt, process))
        return error_input(err, "the recipe of '%s' in run %lld is not what you recorded, so it is not run",
                           process->name, id);
    if (has_masked_secret(process->recipe))
        return error_input(err, "run %lld had a secret, stored as ***, so `%s` cannot be run as it was", id,
                           process->recipe->command);
    return true;
}

static bool check_replay(const struct replay *replay, struct error *err)
{
    bool ok =
        access(replay->receipt.folder, X_OK) == 0 || error_input(err, "run %lld was measured in %s, which is gone",
                                                                 (long long)replay->run->id, replay->receipt.folder);
    for (size_t i = 0; ok && i < replay->processes.count; i++)
        ok = check_process(replay, replay->processes.items[i], err);
    return ok;
}

static bool add_side(struct replays *replays, struct store *store, const struct comparison *comparison, enum role side,
                     struct error *err)
{
    struct replay *replay = PUSH(*replays);
    *replay = (struct replay){.run = first_run(comparison, side)};
    if (comparison->sides[side].runs.count > 1)
        return error_input(err, "--rerun takes one run a side, such as %lld", (long long)replay->run->id);
    if (!receipt_read(&replay->receipt, store, replay->run, err))
        return false;
    const struct replay *base = replays->items;
    bool corresponds = true;
    for (size_t i = 0; i < comparison->matches.count; i++) {
        const struct benchmark *const *pair = comparison->matches.items[i].benchmark;
        if (!pair[BASE]->recipe || !pair[CANDIDATE]->recipe)
            continue;
        if (recipe_simulator(pair[BASE]->recipe) != recipe_simulator(pair[CANDIDATE]->recipe))
            return error_input(err, "only one of the runs was simulated, so they cannot be measured alike");
        size_t index = replay->processes.count;
        *PUSH(replay->processes) = pair[side];
        corresponds = corresponds && index < base->processes.count &&
                      same_text(base->processes.items[index]->name, pair[BASE]->name);
    }
    if (!replay->processes.count)
        return error_input(err, "--rerun measures whole commands, and these sides have none in common; name the runs "
                                "without a phase or a harness's benchmark");
    if (!corresponds || replay->processes.count != base->processes.count)
        return error_input(err, "run %lld has other benchmarks than the runs before it; rerun two at a time",
                           (long long)replay->run->id);
    return check_replay(replay, err);
}

bool find_replays(struct replays *replays, struct store *store, const struct comparison *comparisons, size_t count,
                  struct error *err)
{
    bool ok = add_side(replays, store, comparisons, BASE, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_side(replays, store, &comparisons[i], CANDIDATE, err);
    for (size_t side = 0; ok && side < replays->count; side++)
        ok = check_programs_are_known(&replays->items[side], err) && check_files(replays, side, err);
    for (size_t side = 0; ok && side < replays->count; side++)
        ok = check_surroundings(replays, side, err);
    for (size_t side = 1; ok && side < replays->count; side++)
        ok = check_sides_differ(replays->items, &replays->items[side], err);
    return ok;
}

void replays_free(struct replays *replays)
{
    for (size_t i = 0; i < replays->count; i++) {
        receipt_free(&replays->items[i].receipt);
        free(replays->items[i].processes.items);
    }
    free(replays->items);
}
