#include "experiment/ab.h"

#include "experiment/rounds.h"
#include "output/notice.h"

bool measure_lineup(const struct experiment *experiment, struct lineup *lineup, struct comparisons *comparisons,
                    struct error *err)
{
    for (size_t i = 0; i < lineup->revisions.list.count; i++) {
        const struct revision *revision = &lineup->revisions.list.items[i];
        notice("%s %c: %s", experiment->settings->build ? "building" : "checking out", (char)('A' + i), revision->name);
        if (!build_revision(experiment, revision, &lineup->worktrees[i], err))
            return error_prefix(err, "%s", revision->name);
        worktree_place_side(&lineup->worktrees[i], &lineup->sides[i]);
    }
    return measure_in_turns(experiment, lineup->sides, lineup->count, comparisons, err);
}

void lineup_free(struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->count; i++)
        worktree_remove(&lineup->worktrees[i]);
    revisions_free(&lineup->revisions);
}
