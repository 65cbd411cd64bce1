/* The order of a session's executions: warm-ups, then round by round. */
#include <inttypes.h>
#include <sys/param.h>

#include "measure/session/state.h"

struct step_visitor {
    void (*visit)(void *context, const struct step *step);
    void *context;
};

static int64_t round_size(const struct session *session)
{
    return (int64_t)(session->subjects.count * session->plan.groups.count);
}

int64_t session_max_rounds(const struct session *session)
{
    int64_t warmups = session->warmup_count;
    return warmups > MAX_EXECUTIONS ? 0 : (MAX_EXECUTIONS - warmups) / round_size(session);
}

bool session_check_rounds(const struct session *session, int64_t rounds, struct error *err)
{
    int64_t most = session_max_rounds(session);
    for (size_t i = 0; i < session->subjects.count; i++)
        rounds = MAX(rounds, session->subjects.items[i].workload.recipe.repetitions);
    return rounds <= most ||
           error_input(err,
                       "the plan is over the limit of 1,000,000 executions: it has %" PRId64 " repetitions of %" PRId64
                       "%s",
                       rounds, round_size(session), session->warmup_count ? ", and the warm-ups" : "");
}

int64_t session_rounds(const struct session *session)
{
    if (session_is_suite(session)) /* its benchmarks take their rounds one after another */
        return session->steps.count
                   ? session->planned_rounds * (int64_t)session->next_step / (int64_t)session->steps.count
                   : 0;
    int64_t done = (int64_t)session->next_step - session->warmup_count;
    return done > 0 ? MIN(done / round_size(session), session->planned_rounds) : 0;
}

double session_seconds(const struct session *session)
{
    return session->round_seconds;
}

bool is_set_up(const struct session *session, const struct subject *subject)
{
    size_t index = subject - session->subjects.items;
    return index >= session->set_up_first && index < session->set_up_end;
}

struct execution step_execution(const struct step *step)
{
    return (struct execution){.benchmark = step->subject->benchmark,
                              .group_index = step->group_index,
                              .repetition = step->repetition,
                              .position = step->position,
                              .purpose = step->purpose};
}

static void visit_warmups(const struct session *session, struct step_visitor visitor)
{
    for (int64_t repetition = 1, left = session->warmup_count; left > 0; repetition++) {
        for (size_t i = 0; i < session->subjects.count; i++) {
            if (repetition > session->subjects.items[i].workload.recipe.warmups)
                continue;
            visitor.visit(visitor.context, &(struct step){&session->subjects.items[i], .group_index = 1,
                                                          .repetition = (int)repetition, .purpose = PURPOSE_WARMUP});
            left--;
        }
    }
}

static void visit_turns(const struct session *session, struct subject *rivals, int64_t round, const size_t *order,
                        struct step_visitor visitor)
{
    size_t sides = session->side_count;
    for (size_t i = 0; i < sides * session->plan.groups.count; i++) {
        size_t place = i % sides, group = i / sides;
        struct step step = {.subject = &rivals[order ? order[place] : place],
                            .group_index = (int)group + 1,
                            .repetition = (int)round,
                            .position = sides > 1 ? (int)place + 1 : 0};
        visitor.visit(visitor.context, &step);
    }
}

static void visit_round(const struct session *session, int64_t round, const size_t *order, struct step_visitor visitor)
{
    for (size_t i = 0; i < session->subjects.count; i += session->side_count)
        visit_turns(session, &session->subjects.items[i], round, order, visitor);
}

static void visit_suite_round(const struct session *session, struct subject *rivals, int64_t round,
                              struct step_visitor visitor)
{
    size_t sides = session->side_count, at = (size_t)(round - 1) * sides;
    for (int64_t i = 0; round == 1 && i < rivals->workload.recipe.warmups * (int64_t)sides; i++)
        visitor.visit(visitor.context,
                      &(struct step){&rivals[i % (int64_t)sides], .group_index = 1,
                                     .repetition = (int)(i / (int64_t)sides) + 1, .purpose = PURPOSE_WARMUP});
    visit_turns(session, rivals, round, at < session->orders.count ? &session->orders.items[at] : NULL, visitor);
}

/* One setup may undo another, so benchmarks take turns only with those that share theirs. */
static void visit_suite(const struct session *session, int64_t planned, struct step_visitor visitor)
{
    for (size_t first = 0, end; first < session->subjects.count; first = end) {
        find_fixture_group(session, first, &first, &end);
        bool has_more = true;
        for (int64_t ahead = 1; has_more; ahead++) {
            has_more = false;
            for (size_t i = first; i < end; i += session->side_count) {
                struct subject *rivals = &session->subjects.items[i];
                if (rivals->rounds + ahead > rounds_due(rivals, planned))
                    continue;
                visit_suite_round(session, rivals, rivals->rounds + ahead, visitor);
                has_more = true;
            }
        }
    }
}

static void add_step(void *context, const struct step *step)
{
    struct session *session = context;
    if (step->subject->is_out)
        return;
    struct execution execution = step_execution(step);
    struct step *added = PUSH(session->steps);
    *added = *step;
    added->number = run_add_execution(step->subject->side->recorder.run, &execution);
}

void plan_warmups(struct session *session)
{
    if (!session_is_suite(session))
        visit_warmups(session, (struct step_visitor){add_step, session});
}

void plan_suite_steps(struct session *session)
{
    if (!session_is_suite(session))
        return;
    visit_suite(session, session->planned_rounds, (struct step_visitor){add_step, session});
    for (size_t i = 0; i < session->subjects.count; i += session->side_count) {
        struct subject *rivals = &session->subjects.items[i];
        rivals->rounds = MAX(rivals->rounds, rounds_due(rivals, session->planned_rounds));
    }
}

void session_plan_round(struct session *session, const size_t *order)
{
    session->planned_rounds++;
    if (!session_is_suite(session))
        visit_round(session, session->planned_rounds, order, (struct step_visitor){add_step, session});
    for (size_t i = 0; order && session_is_suite(session) && i < session->side_count; i++)
        *PUSH(session->orders) = order[i];
    for (size_t i = 0; session->planned_rounds <= 2 && i < session->side_count; i++)
        replace_text(&session->side_states[i].recorder.run->design,
                     plan_design(&session->plan, session->planned_rounds));
}

void session_plan_profiled_round(struct session *session, const size_t *order)
{
    size_t sides = session->side_count;
    session->profiled_rounds++;
    for (size_t i = 0; i < session->subjects.count; i++)
        if (session_is_profiled(session, i / sides))
            add_step(session, &(struct step){.subject = &session->subjects.items[i - i % sides + order[i % sides]],
                                             .group_index = 1,
                                             .repetition = (int)session->profiled_rounds,
                                             .position = sides > 1 ? (int)(i % sides) + 1 : 0,
                                             .purpose = PURPOSE_PROFILE});
}

struct preview {
    const struct session *session;
    void (*visit)(void *context, const struct planned_execution *execution);
    void *context;
};

static void preview_step(void *context, const struct step *step)
{
    const struct preview *preview = context;
    struct planned_execution execution = {.side = step->subject->side - preview->session->side_states,
                                          .benchmark = step->subject->workload.recipe.name,
                                          .events = preview->session->plan.groups.items[step->group_index - 1].text,
                                          .group_index = step->group_index,
                                          .repetition = step->repetition,
                                          .warmup = step->purpose == PURPOSE_WARMUP};
    preview->visit(preview->context, &execution);
}

void session_preview(const struct session *session, int64_t rounds,
                     void (*visit)(void *context, const struct planned_execution *execution), void *context)
{
    struct step_visitor visitor = {preview_step, &(struct preview){session, visit, context}};
    if (session_is_suite(session)) {
        visit_suite(session, rounds, visitor);
        return;
    }
    visit_warmups(session, visitor);
    for (int64_t round = 1; round <= rounds; round++)
        visit_round(session, round, NULL, visitor);
}
