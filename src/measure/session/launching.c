/* Hands a session's batch to the launcher, and tells the observer how far it is. */
#include <math.h>

#include "base/clock.h"
#include "measure/session/state.h"

void report_progress(void *context)
{
    const struct session *session = context;
    if (!session->observer.on_progress)
        return;
    struct session_progress progress = {session->next_step, session->steps.count, steady_seconds() - session->started,
                                        NAN};
    if (progress.done)
        progress.seconds_left =
            fmax(0, (session->batch_ended - session->started) / (double)progress.done * (double)progress.planned -
                        progress.elapsed);
    session->observer.on_progress(session->observer.context, &progress);
}

bool launch_batch(struct session *session, struct error *err)
{
    return session->launcher->execute(session->launcher, &session->batch,
                                      session->observer.on_progress ? report_progress : NULL, session, err);
}
