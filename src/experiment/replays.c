#include "experiment/replays.h"

#include <unistd.h>

#include "base/path.h"
#include "experiment/cache.h"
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
    bool has = strstr(text, "***");
    free(text);
    return has;
}

/* A setup may make the files, so with one the session checks them afterwards. `seen` spares a scan's many processes
 * from reading the same files. */
static bool check_files(const struct replay *replay, const struct benchmark *process, struct name_set *seen,
                        struct error *err)
{
    for (size_t i = 0; !process->recipe->setup && i < process->fingerprint.count; i++) {
        const struct fingerprinted_file *file = &process->fingerprint.items[i];
        size_t known = seen->names.count;
        if (name_set_add(seen, file->path) < known)
            continue;
        char *kept = find_kept(replay, file);
        bool is_at_hand = kept || is_unchanged(replay->receipt.folder, file);
        free(kept);
        if (!is_at_hand)
            return error_input(err, "%s has changed since run %lld, and %s", file->path, (long long)replay->run->id,
                               file->role == FILE_EXECUTABLE ? "it is a script, or the cache has no copy of it"
                               : file->role == FILE_LIBRARY  ? "libraries are not kept"
                                                             : "scripts and inputs are not kept");
    }
    return true;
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
    struct name_set seen = {0};
    bool ok =
        access(replay->receipt.folder, X_OK) == 0 || error_input(err, "run %lld was measured in %s, which is gone",
                                                                 (long long)replay->run->id, replay->receipt.folder);
    for (size_t i = 0; ok && i < replay->processes.count; i++)
        ok = check_process(replay, replay->processes.items[i], err) &&
             check_files(replay, replay->processes.items[i], &seen, err);
    name_set_free(&seen);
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
