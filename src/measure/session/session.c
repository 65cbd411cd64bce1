#include <string.h>

#include "base/escape.h"
#include "base/secrets.h"
#include "measure/host/host.h"
#include "measure/session/state.h"

static bool make_plan(struct session *session, struct error *err)
{
    const struct measure_settings *settings = session->settings;
    struct buffer events = {0};
    for (size_t i = 0; i < settings->events.count; i++)
        buffer_printf(&events, "%s%s", i ? "," : "", settings->events.items[i]);
    if (settings->energy || !settings->events.count)
        buffer_printf(&events, "%s%s", settings->events.count ? "," : "",
                      settings->energy ? ENERGY_EVENTS : DEFAULT_EVENTS);
    bool ok = plan_make(&session->plan, buffer_text(&events), settings->group_size, err);
    buffer_free(&events);
    return ok;
}

static bool choose_cpus(struct session *session, struct error *err)
{
    const char *list = session->settings->cpus;
    cpu_set_t before, granted;
    if (!list)
        return true;
    if (!parse_cpu_list(list, &session->cpus))
        return error_input(err, "--cpu takes a list like 2 or 0-3,8, not '%s'", list);
    /* Only trying tells: a process may widen its affinity, but not past its cpuset. */
    sched_getaffinity(0, sizeof before, &before);
    bool ok = sched_setaffinity(0, sizeof session->cpus, &session->cpus) == 0 &&
              sched_getaffinity(0, sizeof granted, &granted) == 0 && CPU_EQUAL(&granted, &session->cpus);
    sched_setaffinity(0, sizeof before, &before);
    return ok || error_input(err, "--cpu %s names a CPU that is not available; CPUs count from 0", list);
}

static bool check_parameter_is_used(const struct session *session, const struct parameter *parameter, struct error *err)
{
    const struct measure_settings *settings = session->settings;
    const char *const texts[] = {settings->setup, settings->prepare, settings->input};
    bool used = false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        used |= texts[i] && strstr(texts[i], parameter->placeholder);
    for (size_t i = 0; i < session->side_count; i++) {
        char *command = side_command(&session->sides[i], settings);
        used |= strstr(command, parameter->placeholder) != NULL;
        free(command);
    }
    return used || error_input(err, "--param %s changes nothing: put %s in the command", parameter->name,
                               parameter->placeholder);
}

/* So that they are masked also where nothing names them, as in what the workload prints. */
static void learn_given_secrets(const struct workload *workload)
{
    struct strings others = {0};
    for (size_t i = 0; i < workload->scan->parameters.count; i++) {
        char *parameter = xasprintf("%s=%s", workload->scan->parameters.items[i].name,
                                    scan_value(workload->scan, workload->combination, i));
        strings_add(&others, parameter);
        free(parameter);
    }
    const char *const fixtures[] = {workload->setup, workload->prepare, workload->cleanup};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        strings_add(&others, "-c");
        strings_add(&others, fixtures[i] ? fixtures[i] : "");
    }
    learn_secrets(&others);
    learn_secrets(&workload->variables);
    learn_secrets(&workload->argv);
    strings_free(&others);
}

static bool make_subjects(struct session *session, struct error *err)
{
    const struct scan *scan = &session->scan;
    struct name_set names = {0}; /* of the first side */
    bool ok = true;
    for (size_t i = 0; ok && i < scan->parameters.count; i++)
        ok = check_parameter_is_used(session, &scan->parameters.items[i], err);
    for (size_t i = 0; ok && i < scan->combinations * session->side_count; i++) {
        size_t side = i % session->side_count, combination = i / session->side_count;
        struct subject *subject = PUSH(session->subjects);
        *subject = (struct subject){.side = &session->side_states[side]};
        ok = workload_make(&subject->workload, &session->sides[side], session->settings, scan, combination, err);
        if (ok)
            learn_given_secrets(&subject->workload);
        if (ok && side == 0 && name_set_add(&names, subject->workload.name) != combination)
            ok = error_input(err,
                             "two combinations of parameters are both named '%s'; give a --name that keeps them apart",
                             subject->workload.name);
    }
    name_set_free(&names);
    return ok;
}

struct session *session_open(struct launcher *launcher, const struct measure_settings *settings,
                             const struct side *sides, size_t side_count, struct error *err)
{
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){launcher, settings, sides, side_count,
                                .side_states = xcalloc(side_count, sizeof *session->side_states)};
    if (make_plan(session, err) && choose_cpus(session, err) &&
        scan_parse(&session->scan, &settings->parameters, err) && session_check_rounds(session, 1, err) &&
        make_subjects(session, err) &&
        collector_open(&session->collector, &session->plan, settings->collector,
                       settings->system_wide || settings->energy, err))
        return session;
    session_free(session);
    return NULL;
}

void session_free(struct session *session)
{
    if (!session)
        return;
    for (size_t i = 0; i < session->subjects.count; i++)
        workload_free(&session->subjects.items[i].workload);
    for (size_t i = 0; i < session->side_count; i++)
        recorder_free(&session->side_states[i].recorder);
    free(session->side_states);
    free(session->subjects.items);
    free(session->steps.items);
    batch_free(&session->batch);
    collector_free(&session->collector);
    scan_free(&session->scan);
    plan_free(&session->plan);
    free(session);
}

static void describe_run(const struct session *session, const struct side *side, const struct host *host,
                         struct run *run)
{
    const struct measure_settings *settings = session->settings;
    struct run_info *info = run_info(run);
    info->command = side_command(side, settings);
    info->machine = host_machine_name(host, settings->machine);
    info->group_size = (int)settings->group_size;
    replace_text(&info->label, side->label);
    replace_text(&info->source, session->side_count > 1 ? "ab" : "run");
    replace_text(&info->event_expression, session->plan.expression.text);
    replace_text(&info->schedule, event_expression_schedule(&session->plan.expression));
    for (size_t i = 0; i < session->plan.groups.count; i++)
        run_set_event_group(run, (int)i + 1, session->plan.groups.items[i].text);
    host_record_facts(host, run);
    const char *const facts[][2] = {{"shell", settings->shell ? "yes" : NULL},
                                    {"input", settings->input},
                                    {"pinned_cpus", settings->cpus},
                                    {"setup", settings->setup},
                                    {"prepare", settings->prepare}};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i][1])
            run_set_fact(run, facts[i][0], facts[i][1]);
    }
}

void session_begin(struct session *session, struct sink *sink, struct session_observer observer)
{
    session->sink = sink;
    session->observer = observer;
    struct host host = host_read();
    struct uuid pairing = uuid_random();
    struct git_facts here = {0};
    bool has_read_here = false;
    for (size_t i = 0; i < session->side_count; i++) {
        const struct side *side = &session->sides[i];
        struct run *run = sink_begin_run(sink);
        session->side_states[i].recorder = recorder_make(run, &session->collector);
        describe_run(session, side, &host, run);
        if (!side->git && !has_read_here) {
            here = git_read_facts(NULL);
            has_read_here = true;
        }
        git_record_facts(side->git ? side->git : &here, run);
        if (session->side_count > 1) {
            run_info(run)->pairing_uuid = pairing;
            run_info(run)->pairing_side = (int)i + 1;
        }
    }
    git_facts_free(&here);
    host_free(&host);
    for (size_t i = 0; i < session->subjects.count; i++) {
        struct subject *subject = &session->subjects.items[i];
        subject->benchmark =
            workload_benchmark(&subject->workload, subject->side->recorder.run, subject->workload.name);
    }
    plan_warmups(session);
}

struct run *session_run(const struct session *session, size_t side)
{
    return session->side_states[side].recorder.run;
}

static void add_caveat_to_all(struct session *session, const char *kind, const char *message)
{
    for (size_t i = 0; i < session->side_count; i++)
        run_add_caveat(session_run(session, i), kind, NULL, NULL, "%s", message);
}

static void judge_activity(struct session *session)
{
    double share = session->started > 0 ? activity_share_since(&session->activity, session->own_cpu_seconds) : 0;
    if (share <= BUSY_SHARE)
        return;
    char *message = xasprintf("other programs kept %.0f%% of the CPUs busy; stop them, or compare with `benchdb ab`, "
                              "whose sides share the noise",
                              share * 100);
    add_caveat_to_all(session, "busy_host", message);
    free(message);
}

bool session_finish(struct session *session, bool ok, struct error *err)
{
    enum run_state state = ok && !launcher_interruption() ? RUN_COMPLETE : RUN_INTERRUPTED;
    if (!ok && err->status != EXIT_SYSTEM) {
        state = RUN_FAILED;
        struct buffer text = {0}; /* it ends with the workload's stderr, which may be any bytes */
        escape_terminal_lines(&text, err->message);
        add_caveat_to_all(session, "workload_failed", buffer_text(&text));
        buffer_free(&text);
    }
    for (size_t i = 0; i < session->side_count; i++)
        run_info(session_run(session, i))->state = state;
    judge_activity(session);

    struct error later;
    session->saved = sink_finish(session->sink, &later);
    if (!session->saved)
        *err = later;
    ok = ok && session->saved;
    if (!clean_up(session, ok ? err : &later) && ok)
        return error_prefix(err, "after storing run %lld", (long long)run_stored_id(session_run(session, 0)));
    return ok;
}

bool session_was_saved(const struct session *session)
{
    return session->saved;
}
