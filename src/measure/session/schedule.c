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
    return rounds <= session_max_rounds(session) ||
           error_input(err,
                       "the plan is over the limit of 1,000,000 executions: it has %" PRId64 " repetitions of %" PRId64
                       "%s",
                       rounds, round_size(session), session->warmup_count ? ", and the warm-ups" : "");
}

int64_t session_rounds(const struct session *session)
{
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

static void visit_round(const struct session *session, int64_t round, const size_t *order, struct step_visitor visitor)
{
    size_t sides = session->side_count, groups = session->plan.groups.count;
    for (size_t i = 0; i < (size_t)round_size(session); i++) {
        size_t place = i % sides, group = i / sides % groups, combination = i / sides / groups;
        struct step step = {.subject = &session->subjects.items[combination * sides + (order ? order[place] : place)],
                            .group_index = (int)group + 1,
                            .repetition = (int)round,
                            .position = sides > 1 ? (int)place + 1 : 0};
        visitor.visit(visitor.context, &step);
    }
}

static void add_step(void *context, const struct step *step)
{
    struct session *session = context;
    struct execution execution = step_execution(step);
    struct step *added = PUSH(session->steps);
    *added = *step;
    added->number = run_add_execution(step->subject->side->recorder.run, &execution);
}

void plan_warmups(struct session *session)
{
    visit_warmups(session, (struct step_visitor){add_step, session});
}

void session_plan_round(struct session *session, const size_t *order)
{
    visit_round(session, ++session->planned_rounds, order, (struct step_visitor){add_step, session});
    for (size_t i = 0; session->planned_rounds <= 2 && i < session->side_count; i++)
        replace_text(&session->side_states[i].recorder.run->design,
                     plan_design(&session->plan, session->planned_rounds));
}

void session_plan_profiled_round(struct session *session, const size_t *order)
{
    size_t sides = session->side_count;
    session->profiled_rounds++;
    for (size_t i = 0; i < session->subjects.count; i++)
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
    visit_warmups(session, visitor);
    for (int64_t round = 1; round <= rounds; round++)
        visit_round(session, round, NULL, visitor);
}
