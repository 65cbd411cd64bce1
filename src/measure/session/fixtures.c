/* The setup and cleanup commands. Repetitions are outermost, so a setup that depends on a parameter runs again each
 * time the combination changes: it may well overwrite what the previous one made. */
#include "measure/session/replay.h"
#include "measure/session/state.h"
#include "plan/words.h"

bool run_fixture(struct session *session, const struct subject *subject, const char *command, const char *role,
                 struct error *err)
{
    struct shell_job shell;
    shell_job_make(&shell, command, subject->workload.side, session->settings->show_output);
    batch_add(&session->batch, &shell.job);
    if (!launch_batch(session, err))
        return false;
    const struct job_report *report = batch_next(&session->batch);
    if (!report || report->result.end == JOB_INTERRUPTED)
        return true;
    session->setup_left_running |= report->result.left_running;
    return job_succeeded(&shell.job, &report->result) || job_error(report, &shell.job, role, command, err);
}

/* A suite's subjects that share a fixture and a folder fail together. */
static bool fail_group(struct session *session, const struct subject *subject, struct error *err)
{
    const struct error cause = *err;
    bool ok = true;
    for (size_t i = session->set_up_first; i < session->set_up_end; i++) {
        struct subject *other = &session->subjects.items[i];
        struct error own = cause;
        if (same_text(other->workload.side->folder, subject->workload.side->folder) &&
            !fail_alone(session, other, &own)) {
            *err = own;
            ok = false;
        }
    }
    return ok;
}

/* Runs each distinct command once in each distinct folder. */
static bool run_fixtures(struct session *session, bool cleaning, struct error *err)
{
    struct name_set done = {0};
    bool ok = true;
    for (size_t i = session->set_up_first; ok && i < session->set_up_end; i++) {
        const struct subject *subject = &session->subjects.items[i];
        const char *command = cleaning ? subject->workload.recipe.cleanup : subject->workload.recipe.setup;
        const char *folder = subject->workload.side->folder;
        if (!command || (subject->is_out && !cleaning))
            continue;
        char *key = xasprintf("%s\n%s", folder ? folder : "", command);
        size_t count = done.names.count;
        if (name_set_add(&done, key) == count)
            ok = run_fixture(session, subject, command, cleaning ? "the cleanup command" : "the setup command", err) ||
                 fail_group(session, subject, err);
        free(key);
        if (ok && !cleaning && !subject->is_fingerprinted && has_own_setup(session, subject)) {
            struct file_memo memo = {0};
            benchmark_set_fingerprint(subject->benchmark, take_fingerprint(&subject->workload, &memo));
            file_memo_clear(&memo);
            ok = check_setups_tell_apart(session, subject, err);
        }
    }
    name_set_free(&done);
    return ok;
}

/* A server that lived on would answer in place of the next setup's. */
static bool end_servers(struct session *session, struct error *err)
{
    struct shell_job shell;
    shell_job_make(&shell, ":", &(struct side){0}, false);
    shell.job.ends_leftovers = true;
    session->setup_left_running = false;
    batch_add(&session->batch, &shell.job);
    return launch_batch(session, err);
}

bool clean_up(struct session *session, struct error *err)
{
    launcher_acknowledge(session->launcher);
    bool ok = run_fixtures(session, true, err) && (!session->setup_left_running || end_servers(session, err));
    session->set_up_first = session->set_up_end = 0;
    return ok;
}

/* A script that needs the shell may run any number of programs. */
static void record_facts(const struct subject *subject)
{
    const struct recipe *recipe = &subject->workload.recipe;
    const struct fingerprint *files = &subject->benchmark->fingerprint;
    struct run *run = subject->benchmark->run;
    struct strings words = {0};
    struct error needs_shell;
    if (files->count && files->items->role == FILE_EXECUTABLE &&
        (!recipe->shell || split_words(recipe->command, &words, &needs_shell))) {
        if (!subject->workload.side->originals)
            run_set_fact(run, "executable", files->items->path);
        run_set_fact(run, "executable_hash", files->items->hash);
    }
    char *given = join_words(&recipe->environment);
    if (*given)
        run_set_fact(run, "environment", given);
    free(given);
    strings_free(&words);
}

static bool note_files(struct session *session, struct subject *subject, struct file_memo *memo, struct error *err)
{
    struct fingerprint files = take_fingerprint(&subject->workload, memo);
    const struct benchmark *const *originals = subject->workload.side->originals;
    size_t index = (size_t)(subject - session->subjects.items) / session->side_count;
    bool ok = check_setup_was_kept(session, subject, &files, err) &&
              (!originals || check_replayed_files(originals[index], &files, err));
    file_watch_add(&session->watch, &subject->workload, &files);
    benchmark_set_fingerprint(subject->benchmark, files);
    return ok;
}

bool set_up(struct session *session, const struct subject *subject, struct error *err)
{
    if (session->set_up_end && !clean_up(session, err))
        return false;
    if (launcher_interruption())
        return true;
    size_t index = subject - session->subjects.items;
    session->set_up_first = session->setup_varies ? index - index % session->side_count : 0;
    session->set_up_end = session->setup_varies ? session->set_up_first + session->side_count : session->subjects.count;
    if (session_is_suite(session))
        find_fixture_group(session, index, &session->set_up_first, &session->set_up_end);
    bool ok = run_fixtures(session, false, err) && file_watch_look(&session->watch, WRITER_FIXTURE, err);
    struct file_memo memo = {0};
    for (size_t i = session->set_up_first; ok && i < session->set_up_end; i++) {
        struct subject *ready = &session->subjects.items[i];
        workload_locate(&ready->workload, &session->collector.wrapper);
        ready->needs_reader = !session->settings->show_output && needs_reader(session, ready);
        if (!ready->is_fingerprinted)
            ok = note_files(session, ready, &memo, err);
        if (!ready->side->has_facts)
            record_facts(ready);
        ready->is_fingerprinted = ready->side->has_facts = true;
    }
    file_memo_clear(&memo);
    prepare_placement(session);
    return ok;
}
