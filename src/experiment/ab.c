#include "experiment/ab.h"

#include "experiment/rounds.h"
#include "output/notice.h"

static bool build_side(const struct experiment *experiment, struct lineup *lineup, size_t side, struct error *err)
{
    const struct revision *revision = &lineup->revisions.list.items[side];
    notice("%s %c: %s", experiment->settings->build ? "building" : "checking out", (char)('A' + side), revision->name);
    if (!build_revision(experiment, revision, &lineup->worktrees[side], err))
        return error_prefix(err, "%s", revision->name);
    worktree_place_side(&lineup->worktrees[side], &lineup->sides[side]);
    return true;
}

/* Commits come first: their builds show which of the user's untracked files are old products. */
static bool build_sides(const struct experiment *experiment, struct lineup *lineup, struct error *err)
{
    const struct revision *revisions = lineup->revisions.list.items;
    size_t count = lineup->revisions.list.count;
    bool ok = true, has_uncommitted = false;
    for (size_t i = 0; i < count; i++)
        has_uncommitted |= revisions[i].uncommitted;
    struct name_set products = {0};
    for (size_t i = 0; ok && i < count; i++)
        ok = revisions[i].uncommitted ||
             (build_side(experiment, lineup, i, err) &&
              (!has_uncommitted || worktree_list_products(&lineup->worktrees[i], &products, err)));
    for (size_t i = 0; ok && i < count; i++) {
        lineup->worktrees[i].products = &products;
        ok = !revisions[i].uncommitted || build_side(experiment, lineup, i, err);
        lineup->worktrees[i].products = NULL;
    }
    name_set_free(&products);
    return ok;
}

bool measure_lineup(const struct experiment *experiment, struct lineup *lineup, struct comparisons *comparisons,
                    struct error *err)
{
    return build_sides(experiment, lineup, err) &&
           measure_in_turns(experiment, lineup->sides, lineup->count, comparisons, err);
}

void lineup_free(struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->count; i++)
        worktree_remove(&lineup->worktrees[i]);
    revisions_free(&lineup->revisions);
}
