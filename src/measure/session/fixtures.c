/* The setup and cleanup commands. Repetitions are outermost, so a setup that depends on a parameter runs again each
 * time the combination changes: it may well overwrite what the previous one made. */
#include "measure/session/state.h"

static bool run_fixture(struct session *session, const struct subject *subject, const char *command, const char *role,
                        struct error *err)
{
    struct shell_job shell;
    shell_job_make(&shell, command, subject->workload.side, session->settings->show_output);
    batch_add(&session->batch, &shell.job);
    if (!session_launch(session, err))
        return false;
    const struct outcome *outcome = batch_next(&session->batch);
    if (!outcome || outcome->result.end == JOB_INTERRUPTED)
        return true;
    session->own_cpu_seconds += (double)outcome->end->cpu / 1e9;
    return job_succeeded(&shell.job, &outcome->result) || outcome_error(outcome, &shell.job, role, command, err);
}

/* Runs each distinct command once in each distinct folder. */
static bool run_fixtures(struct session *session, bool cleaning, struct error *err)
{
    struct name_set done = {0};
    bool ok = true;
    for (size_t i = session->set_up_first; ok && i < session->set_up_end; i++) {
        const struct subject *subject = &session->subjects.items[i];
        const char *command = cleaning ? subject->workload.cleanup : subject->workload.setup;
        const char *folder = subject->workload.side->folder;
        if (!command)
            break;
        char *key = xasprintf("%s\n%s", folder ? folder : "", command);
        size_t count = done.names.count;
        if (name_set_add(&done, key) == count)
            ok = run_fixture(session, subject, command, cleaning ? "the cleanup command" : "the setup command", err);
        free(key);
    }
    name_set_free(&done);
    return ok;
}

bool is_set_up(const struct session *session, const struct subject *subject)
{
    size_t index = subject - session->subjects.items;
    return index >= session->set_up_first && index < session->set_up_end;
}

bool clean_up(struct session *session, struct error *err)
{
    launcher_acknowledge(session->launcher);
    bool ok = run_fixtures(session, true, err);
    session->set_up_first = session->set_up_end = 0;
    return ok;
}

bool set_up(struct session *session, const struct subject *subject, struct error *err)
{
    if (session->set_up_end && !clean_up(session, err))
        return false;
    if (launcher_interruption())
        return true;
    bool varies = scan_affects(&session->scan, session->settings->setup);
    session->set_up_first = varies ? subject->workload.combination * session->side_count : 0;
    session->set_up_end = varies ? session->set_up_first + session->side_count : session->subjects.count;
    if (!run_fixtures(session, false, err))
        return false;
    for (size_t i = session->set_up_first; i < session->set_up_end; i++) {
        struct subject *ready = &session->subjects.items[i];
        workload_locate(&ready->workload);
        if (!ready->side->has_facts)
            workload_record_facts(&ready->workload, session->settings->shell, ready->side->recorder.run);
        ready->side->has_facts = true;
    }
    return true;
}
