/* Checks, while a session goes on, that each side runs what it is meant to. */
#include "measure/session/hidden_failures.h"
#include "measure/session/own_files.h"
#include "measure/session/state.h"

/* The first side's counterpart of a subject; those of the other sides follow it. */
static const struct subject *first_peer(const struct session *session, const struct subject *subject)
{
    return subject - (subject->side - session->side_states);
}

static char side_letter(const struct session *session, const struct subject *subject)
{
    return (char)('A' + (subject - first_peer(session, subject)));
}

/* These notice /dev/null and do less work, such as stopping at the first match or reading no file. */
static bool notices_discarding(const char *command)
{
    static const char *const programs[] = {"grep", "egrep", "fgrep", "zgrep", "rg", "tar", "cmp", "diff"};
    static const char *const breaks = " \t\n'\"/;|&(";
    for (const char *at = command; *(at += strspn(at, breaks)); at += strcspn(at, breaks)) {
        for (size_t i = 0; i < COUNT_OF(programs); i++) {
            if (strcspn(at, breaks) == strlen(programs[i]) && strncmp(at, programs[i], strlen(programs[i])) == 0)
                return true;
        }
    }
    return false;
}

bool needs_reader(const struct session *session, const struct subject *subject)
{
    const struct subject *peers = first_peer(session, subject);
    bool needs = false;
    for (size_t i = 0; i < session->side_count; i++)
        needs |= notices_discarding(peers[i].workload.recipe.command);
    return needs;
}

/* Whether nothing but the setup tells them apart. */
static bool differ_only_in_setup(const struct workload *a, const struct workload *b)
{
    return !same_text(a->recipe.setup, b->recipe.setup) && same_text(a->side->folder, b->side->folder) &&
           same_text(a->recipe.command, b->recipe.command) && same_text(a->recipe.prepare, b->recipe.prepare) &&
           same_text(a->recipe.input, b->recipe.input);
}

bool has_own_setup(const struct session *session, const struct subject *subject)
{
    const struct subject *peers = first_peer(session, subject);
    for (size_t i = 0; i < session->side_count; i++) {
        if (!same_text(peers[i].workload.recipe.setup, subject->workload.recipe.setup))
            return true;
    }
    return false;
}

bool check_setups_tell_apart(const struct session *session, const struct subject *subject, struct error *err)
{
    for (const struct subject *peer = first_peer(session, subject); peer < subject; peer++) {
        if (differ_only_in_setup(&peer->workload, &subject->workload))
            return error_input(err,
                               "%c and %c differ only in --setup, but every setup runs before the sides take turns, so "
                               "both would measure the last; give each its own files, or use --prepare",
                               side_letter(session, peer), side_letter(session, subject));
    }
    return true;
}

bool check_setup_was_kept(const struct session *session, const struct subject *subject, const struct fingerprint *now,
                          struct error *err)
{
    const struct fingerprint *made = &subject->benchmark->fingerprint;
    for (size_t i = 0; i < made->count; i++) {
        for (size_t k = 0; k < now->count; k++) {
            if (same_text(made->items[i].path, now->items[k].path) &&
                !same_text(made->items[i].hash, now->items[k].hash))
                return error_input(err,
                                   "another side's --setup overwrote %s, which %c uses; give each side its own files, "
                                   "or use --prepare",
                                   made->items[i].path, side_letter(session, subject));
        }
    }
    return true;
}

/* Only an execution shows which of its files a workload, or its prepare command, makes by itself. */
static bool check_after_first_execution(struct session *session, struct subject *subject, struct error *err)
{
    const struct workload *workload = &subject->workload;
    struct benchmark *benchmark = subject->benchmark;
    subject->is_checked = true;
    benchmark_set_fingerprint(benchmark, file_watch_inputs(&session->watch, workload, &benchmark->fingerprint));
    return check_programs_exist(workload, err) &&
           (session->side_count == 1 || check_runs_own_files(workload, &benchmark->fingerprint, err));
}

bool scrutinise_batch(struct session *session, bool was_first, struct error *err)
{
    if (launcher_interruption())
        return true;
    const struct subject *next =
        session->next_step < session->steps.count ? session->steps.items[session->next_step].subject : NULL;
    if (was_first && next && !next->has_run && is_set_up(session, next))
        return true; /* one look will do for a row of first executions */
    bool ok = file_watch_look(&session->watch, was_first ? WRITER_WORKLOAD : WRITER_NOBODY, err);
    for (size_t i = session->set_up_first; ok && was_first && i < session->set_up_end; i++) {
        struct subject *subject = &session->subjects.items[i];
        ok = !subject->has_run || subject->is_checked || subject->is_out ||
             check_after_first_execution(session, subject, err) || fail_alone(session, subject, err);
    }
    return ok;
}

bool scrutinise_execution(const struct session *session, const struct step *step, const struct job_report *report,
                          struct error *err)
{
    static const char advice[] = "end the command with `wait`, or start a server in --setup or in a --warmup";
    struct subject *subject = step->subject;
    subject->has_failed |= report->result.code != 0;
    subject->has_succeeded |= report->result.code == 0;
    if (!check_complaints(&subject->workload, &report->stderr_tail, err))
        return false;
    if (!report->result.left_running || step->purpose != PURPOSE_TIMED)
        return true;
    if (session->side_count > 1)
        return error_workload(err, "%c left a process running, whose work would be charged to the other side; %s",
                              side_letter(session, subject), advice);
    run_add_caveat(subject->benchmark->run, CAVEAT_LEFT_RUNNING, subject->benchmark, NULL,
                   "an execution left a process running, whose work is not counted and disturbs later ones; %s",
                   advice);
    return true;
}

void compare_exits(struct session *session)
{
    for (size_t i = 0; i < session->subjects.count; i++) {
        const struct subject *subject = &session->subjects.items[i], *peers = first_peer(session, subject);
        for (size_t side = 0; subject->has_failed && !subject->has_succeeded && side < session->side_count; side++) {
            if (peers[side].has_succeeded && !peers[side].has_failed)
                run_add_caveat(subject->benchmark->run, CAVEAT_UNEQUAL_EXITS, subject->benchmark, NULL,
                               "%c always failed and %c never did, so they did not do the same work",
                               side_letter(session, subject), side_letter(session, &peers[side]));
        }
    }
}
