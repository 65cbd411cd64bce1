#include "experiment/build.h"

#include <unistd.h>

#include "measure/launch/batch.h"
#include "measure/session/workload.h"

bool run_build(const struct experiment *experiment, const struct side *side, struct error *err)
{
    const char *command = experiment->settings->build;
    if (!command)
        return true;
    struct shell_job shell;
    struct batch batch = {0};
    shell_job_make(&shell, command, side, experiment->settings->session.show_output);
    batch_add(&batch, &shell.job);
    bool ok = experiment->launcher->execute(experiment->launcher, &batch, NULL, NULL, err);
    const struct job_report *report = ok ? batch_next(&batch) : NULL;
    if (ok && !report)
        ok = error_workload(err, "the build was interrupted");
    else if (ok && !job_succeeded(&shell.job, &report->result))
        ok = job_error(report, &shell.job, "the build command", command, err);
    batch_free(&batch);
    return ok;
}

bool build_revision(const struct experiment *experiment, const struct revision *revision, struct worktree *worktree,
                    struct error *err)
{
    if (!worktree_create(worktree, revision, err))
        return false;
    if (access(worktree->folder, X_OK) != 0)
        return error_workload(err, "commit %.10s has no folder %s; start from the top of the work tree",
                              worktree->git.commit, worktree->folder + strlen(worktree->root) + 1);
    struct side side = {0};
    worktree_place_side(worktree, &side);
    return run_build(experiment, &side, err) || error_prefix(err, "commit %.10s", worktree->git.commit);
}

void worktree_place_side(const struct worktree *worktree, struct side *side)
{
    side->folder = worktree->folder;
    side->variable = worktree->variable;
    side->git = &worktree->git;
}
