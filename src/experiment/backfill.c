#include "experiment/backfill.h"

#include "base/secrets.h"
#include "git/lineage.h"
#include "output/backfill.h"
#include "output/notice.h"
#include "store/coverage.h"

/* Bit-reversed: 0, 4, 2, 6, 1, 5, 3, 7. Any stretch of the work is spread evenly over the range, so what the machine
 * does meanwhile scatters the points and makes no step, and a history that was interrupted has no long gap. */
static void order_commits(const struct strings *oldest_first, size_t every, struct strings *ordered)
{
    size_t count = (oldest_first->count + every - 1) / every, bits = 0;
    while ((size_t)1 << bits < count)
        bits++;
    for (size_t turn = 0; turn < (size_t)1 << bits; turn++) {
        size_t age = 0;
        for (size_t bit = 0; bit < bits; bit++)
            age = age << 1 | (turn >> bit & 1);
        if (age < count)
            strings_add(ordered, oldest_first->items[oldest_first->count - 1 - age * every]);
    }
}

static void note_benchmark(void *names, const struct planned_execution *execution)
{
    char *name = masked(execution->benchmark);
    name_set_add(names, name);
    free(name);
}

bool backfill_plan(struct backfill *backfill, const struct experiment_settings *settings, const char *range,
                   int64_t every, struct error *err)
{
    struct strings commits = {0};
    struct session *session = session_open(NULL, &settings->session, &backfill->side, 1, err);
    bool ok = session && session_check_rounds(session, first_rounds(settings, 1), err) &&
              commits_of_range(range, &commits, &backfill->branch, err);
    if (ok) {
        order_commits(&commits, (size_t)every, &backfill->commits);
        session_preview(session, 1, note_benchmark, &backfill->benchmarks);
        backfill->machine = session_machine(session);
    }
    session_free(session);
    strings_free(&commits);
    return ok;
}

static bool measure_commit(struct backfill *backfill, const struct experiment *experiment, struct filled_commit *row,
                           struct error *err)
{
    struct worktree *worktree = &backfill->worktree;
    struct side side = backfill->side;
    worktree_remove(worktree);
    row->outcome = FILL_SKIPPED;
    if (!build_revision(experiment, &(struct revision){row->commit, row->commit, false}, worktree, err))
        return false;
    replace_text(&worktree->git.branch, backfill->branch);
    worktree_place_side(worktree, &side);
    struct session *session = session_open(experiment->launcher, &experiment->settings->session, &side, 1, err);
    bool ok =
        session && measure_alone(experiment, session, &row->run_id, err) && session_check_benchmarks(session, err);
    session_free(session);
    row->outcome = ok ? FILL_MEASURED : FILL_FAILED;
    return ok;
}

bool backfill_measure(struct backfill *backfill, const struct experiment *experiment, struct error *err)
{
    size_t count = backfill->commits.count, done = 0;
    struct filled_commit *rows = xcalloc(count + 1, sizeof *rows);
    struct error newest = {.status = EXIT_DONE};
    bool ok = true;
    for (; ok && done < count; done++) {
        struct filled_commit *row = &rows[done];
        bool is_covered = false;
        row->commit = backfill->commits.items[done];
        ok = !experiment->store || store_covers(experiment->store, row->commit, backfill->machine,
                                                &backfill->benchmarks.names, &is_covered, err);
        row->outcome = is_covered ? FILL_KNOWN : FILL_PLANNED;
        if (!ok || is_covered || experiment->settings->dry_run)
            continue;
        notice("commit %zu of %zu: %.10s", done + 1, count, row->commit);
        bool is_measured = measure_commit(backfill, experiment, row, err);
        if (launcher_interruption())
            break;
        ok = is_measured || err->status != EXIT_SYSTEM;
        if (ok && !is_measured) {
            notice("%s %.10s: %.*s", row->outcome == FILL_SKIPPED ? "skipping" : "a failure at", row->commit,
                   (int)strcspn(err->message, ";\n"), err->message);
            newest = done ? newest : *err;
        }
    }
    print_backfill(rows, done, experiment->settings->format);
    free(rows);
    if (launcher_interruption())
        notice("the same command goes on from here");
    if (!ok || newest.status == EXIT_DONE)
        return ok;
    *err = newest;
    return error_prefix(err, "at the end of the range");
}

void backfill_free(struct backfill *backfill)
{
    worktree_remove(&backfill->worktree);
    strings_free(&backfill->commits);
    name_set_free(&backfill->benchmarks);
    free(backfill->branch);
    free(backfill->machine);
}
