/* What is different about a suite: its benchmarks each have their own fixtures and number of rounds, and fail alone. */
#include <sys/param.h>

#include "base/escape.h"
#include "measure/session/state.h"

bool session_is_suite(const struct session *session)
{
    return session->sides->recipes->in_suite;
}

static bool share_fixtures(const struct subject *a, const struct subject *b)
{
    return same_text(a->workload.recipe.setup, b->workload.recipe.setup) &&
           same_text(a->workload.recipe.cleanup, b->workload.recipe.cleanup);
}

void find_fixture_group(const struct session *session, size_t index, size_t *first, size_t *end)
{
    const struct subject *subjects = session->subjects.items;
    for (*first = index; *first && share_fixtures(&subjects[*first - 1], &subjects[index]);)
        --*first;
    for (*end = index; *end < session->subjects.count && share_fixtures(&subjects[*end], &subjects[index]);)
        ++*end;
}

void session_limit_rounds(struct session *session, size_t process, int64_t rounds)
{
    struct subject *subject = &session->subjects.items[process * session->side_count];
    subject->is_limited = true;
    subject->round_limit = rounds;
}

void session_set_profiled(struct session *session, size_t process, bool is_profiled)
{
    session->subjects.items[process * session->side_count].is_unprofiled = !is_profiled;
}

bool session_is_profiled(const struct session *session, size_t process)
{
    const struct subject *subject = &session->subjects.items[process * session->side_count];
    return !subject->is_unprofiled && !subject->is_out;
}

int64_t rounds_due(const struct subject *subject, int64_t planned)
{
    int64_t due = subject->workload.recipe.repetitions ? subject->workload.recipe.repetitions : planned;
    return subject->is_limited ? MIN(due, subject->round_limit) : due;
}

bool session_can_compare(const struct session *session, size_t process)
{
    const struct subject *sides = &session->subjects.items[process * session->side_count];
    bool has_candidate = false;
    for (size_t side = 1; side < session->side_count; side++)
        has_candidate |= !sides[side].is_out;
    return has_candidate && !sides->is_out;
}

static void drop_steps_of(struct session *session, const struct subject *subject)
{
    size_t kept = session->next_step;
    for (size_t i = kept; i < session->steps.count; i++)
        if (session->steps.items[i].subject != subject)
            session->steps.items[kept++] = session->steps.items[i];
    session->steps.count = kept;
}

bool fail_alone(struct session *session, struct subject *subject, struct error *err)
{
    if (!session_is_suite(session) || err->status == EXIT_SYSTEM)
        return false;
    if (subject->is_out)
        return true;
    bool is_new = session->side_count > 1 && subject->side == session->side_states && !subject->has_counted;
    bool others_go_on = is_new;
    subject->is_out = true;
    for (size_t i = subject->side - session->side_states; i < session->subjects.count; i += session->side_count)
        others_go_on |= !session->subjects.items[i].is_out;
    if (!is_new && !session->failed.names.count)
        session->first_failure = *err;
    if (!is_new)
        name_set_add(&session->failed, subject->benchmark->name);
    struct buffer text = {0};
    escape_terminal_lines(&text, err->message);
    run_add_caveat(subject->benchmark->run, is_new ? CAVEAT_NEW_BENCHMARK : CAVEAT_WORKLOAD_FAILED, subject->benchmark,
                   NULL, "%s", buffer_text(&text));
    buffer_free(&text);
    drop_steps_of(session, subject);
    return others_go_on || session_check_benchmarks(session, err);
}

bool session_check_benchmarks(const struct session *session, struct error *err)
{
    const struct strings *failed = &session->failed.names;
    if (!failed->count)
        return true;
    *err = session->first_failure;
    err->status = EXIT_WORKLOAD;
    return failed->count > 1 ? error_prefix(err, "%zu benchmarks failed; %s", failed->count, *failed->items)
                             : error_prefix(err, "%s", *failed->items);
}
