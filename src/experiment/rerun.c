#include "experiment/rerun.h"

#include <errno.h>
#include <sys/param.h>

#include "base/path.h"
#include "experiment/ab.h"
#include "experiment/advice.h"
#include "experiment/cache.h"
#include "experiment/replays.h"
#include "experiment/revision_advice.h"
#include "experiment/rounds.h"
#include "experiment/stand_in.h"
#include "measure/session/fingerprint.h"
#include "measure/session/replay.h"
#include "output/notice.h"

struct rerun {
    struct experiment_settings settings;
    struct replays replays;
    struct side sides[MOST_SIDES];
    struct git_facts commits[MOST_SIDES];
    char *scratch; /* holds the stand-ins, once there are any */
};

static bool stand_in_for(struct rerun *rerun, size_t side, size_t index, size_t number, struct recipe *recipe,
                         struct error *err)
{
    const struct replay *replay = &rerun->replays.items[side];
    const struct fingerprint *files = &replay->processes.items[index]->fingerprint;
    const struct fingerprinted_file *file = &files->items[number];
    char *kept = find_kept(replay, file);
    bool ok = true;
    if (kept && needs_stand_in(&rerun->replays, side, index, file)) {
        ok = rerun->scratch || (rerun->scratch = cache_make_scratch(replay->receipt.cache)) ||
             error_system(err, "cannot make a folder in %s: %s", replay->receipt.cache, strerror(errno));
        /* A root for each content: a scan's setup may have built several in one place. */
        char *root = ok ? path_from(rerun->scratch, file->hash) : NULL;
        char *stand_in = ok ? make_stand_in(root, kept, receipt_whereabouts(&replay->receipt, file->path), err) : NULL;
        if (stand_in)
            use_stand_in(recipe, files, number, stand_in);
        ok = stand_in;
        free(stand_in);
        free(root);
    }
    free(kept);
    return ok;
}

static void adapt_recipe(const struct rerun *rerun, size_t side, size_t index, struct recipe *recipe)
{
    const struct comparison_settings *verdict = &rerun->settings.verdict;
    replace_text((char **)&recipe->name, rerun->sides[side].originals[index]->name);
    recipe->read_output |= is_unread_harness(rerun->sides[side].originals[index]);
    char *input = recipe->input ? path_from(rerun->sides[side].folder, recipe->input) : NULL;
    replace_text((char **)&recipe->input, input);
    free(input);
    for (size_t rival = 0; rival < rerun->replays.count; rival++)
        recipe->warmups = MAX(recipe->warmups, rerun->replays.items[rival].processes.items[index]->recipe->warmups);
    if (verdict->metric)
        replace_text((char **)&recipe->metric, verdict->metric);
    if (verdict->threshold > 0)
        recipe->threshold = verdict->threshold;
}

/* As the session will, but before anything is stored. */
static bool check_stand_ins(const struct side *side, size_t index, struct file_memo *memo, struct error *err)
{
    if (side->recipes[index].setup)
        return true;
    struct workload workload;
    struct scan none = {.combinations = 1};
    bool ok = workload_make(&workload, side, &side->recipes[index], &none, 0, err);
    struct fingerprint now = ok ? take_fingerprint(&workload, memo) : (struct fingerprint){0};
    ok = ok && check_replayed_files(side->originals[index], &now, err);
    fingerprint_free(&now);
    workload_free(&workload);
    return ok;
}

static bool make_side(struct rerun *rerun, size_t number, struct error *err)
{
    const struct replay *replay = &rerun->replays.items[number];
    const struct run *run = replay->run;
    struct recipe *recipes = xcalloc(replay->processes.count, sizeof *recipes);
    rerun->commits[number] = (struct git_facts){run->git_commit, run->git_branch, run->git_commit_time,
                                                .dirty = run->git_dirty == GIT_DIRTY};
    rerun->sides[number] = (struct side){recipes, replay->processes.count, .folder = replay->receipt.folder,
                                         .git = &rerun->commits[number], .originals = replay->processes.items};
    struct file_memo memo = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < replay->processes.count; i++) {
        const struct benchmark *process = replay->processes.items[i];
        recipes[i] = recipe_masked(process->recipe);
        adapt_recipe(rerun, number, i, &recipes[i]);
        for (size_t file = 0; ok && file < process->fingerprint.count; file++)
            ok = stand_in_for(rerun, number, i, file, &recipes[i], err);
        ok = ok && check_stand_ins(&rerun->sides[number], i, &memo, err);
    }
    file_memo_clear(&memo);
    return ok;
}

static void show_commands(const struct replay *replay, char letter)
{
    notice("%c is run %lld again, in %s:", letter, (long long)replay->run->id, replay->receipt.folder);
    for (size_t i = 0; i < replay->processes.count; i++) {
        const struct recipe *recipe = replay->processes.items[i]->recipe;
        const char *const lines[][2] = {{"setup: ", recipe->setup},
                                        {"prepare: ", recipe->prepare},
                                        {"", recipe->command},
                                        {"cleanup: ", recipe->cleanup}};
        for (size_t k = 0; k < COUNT_OF(lines); k++)
            if (lines[k][1])
                notice("  %s%s", lines[k][0], lines[k][1]);
    }
}

/* The new runs will lack these, so their gate could not tell. A harness's own benchmarks are measured with it. */
static bool check_left_out(const struct comparison *stored, struct error *err)
{
    const struct strings *lists[] = {[BASE] = &stored->lost, [CANDIDATE] = &stored->added};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        const struct run *run = first_run(stored, side);
        for (size_t i = 0; i < lists[side]->count; i++) {
            const struct benchmark *benchmark = run_find_benchmark(run, lists[side]->items[i]);
            if (!benchmark || !benchmark->recipe)
                continue;
            if (side == BASE && stored->settings.fail_on && !stored->settings.allow_missing)
                return error_input(err,
                                   "only run %lld has '%s', so the gate cannot judge it; --allow-missing leaves it out",
                                   (long long)run->id, benchmark->name);
            notice("only run %lld has '%s', which is left out", (long long)run->id, benchmark->name);
        }
    }
    return true;
}

static void rerun_free(struct rerun *rerun)
{
    for (size_t side = 0; side < rerun->replays.count; side++) {
        struct recipe *recipes = (struct recipe *)rerun->sides[side].recipes;
        for (size_t i = 0; i < rerun->sides[side].recipe_count; i++)
            recipe_free(&recipes[i]);
        free(recipes);
    }
    if (rerun->scratch)
        cache_remove(rerun->scratch);
    free(rerun->scratch);
    replays_free(&rerun->replays);
}

static void add_alternative(struct store *store, const struct comparison *stored, struct error *err)
{
    char *line = ab_line(store, stored, "");
    size_t length = strlen(err->message);
    if (line && length + strlen(line) + 80 < sizeof err->message)
        snprintf(err->message + length, sizeof err->message - length, "\n%s measures them:\n  %s",
                 strstr(line, UNKNOWN_BUILD) ? "With BUILD set to your build command, this" : "This", line);
    free(line);
}

bool measure_again(const struct experiment *experiment, const struct comparisons *stored, struct comparisons *fresh,
                   struct error *err)
{
    if (!experiment->settings->dry_run && !store_is_writable(experiment->store))
        return error_input(err, "--rerun stores new runs, but %s is read-only", store_path(experiment->store));
    for (size_t i = 0; i < stored->count; i++)
        if (!check_left_out(&stored->items[i], err))
            return false;
    struct rerun rerun = {.settings = *experiment->settings};
    bool ok = find_replays(&rerun.replays, experiment->store, stored->items, stored->count, err);
    for (size_t side = 0; ok && side < rerun.replays.count; side++)
        ok = make_side(&rerun, side, err);
    if (ok) {
        for (size_t side = 0; side < rerun.replays.count; side++)
            show_commands(&rerun.replays.items[side], (char)('A' + side));
        rerun.settings.recipe = *rerun.sides->recipes;
        rerun.settings.session.machine = rerun.replays.items->run->machine;
        struct experiment again = {&rerun.settings, experiment->launcher, experiment->store};
        ok = check_sides(&rerun.settings, rerun.sides, rerun.replays.count, err) &&
             (rerun.settings.dry_run || measure_in_turns(&again, rerun.sides, rerun.replays.count, fresh, err));
    }
    if (!ok && err->status == EXIT_BAD_INPUT && stored->count == 1)
        add_alternative(experiment->store, stored->items, err);
    rerun_free(&rerun);
    return ok;
}
