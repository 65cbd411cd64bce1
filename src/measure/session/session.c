#include "base/escape.h"
#include "base/number.h"
#include "measure/host/host.h"
#include "measure/profile/sampler.h"
#include "measure/session/replay.h"
#include "measure/session/state.h"
#include "model/together.h"

static bool make_plan(struct session *session, const struct recipe *recipe, struct error *err)
{
    const struct simulator *simulator = recipe_simulator(recipe);
    struct buffer events = {0};
    if (session->settings->together) /* for the exact CPU time of phases */
        return plan_make(&session->plan, "task-clock", 0, err);
    for (size_t i = 0; i < recipe->events.count; i++)
        buffer_printf(&events, "%s%s", i ? "," : "", recipe->events.items[i]);
    if (recipe->energy || !recipe->events.count)
        buffer_printf(&events, "%s%s", recipe->events.count ? "," : "",
                      recipe->energy ? ENERGY_EVENTS
                      : simulator    ? simulator->metric->name
                                     : DEFAULT_EVENTS);
    bool ok = plan_make(&session->plan, buffer_text(&events), recipe->group_size, err);
    buffer_free(&events);
    return ok;
}

static bool check_parameter_is_used(const struct session *session, size_t index, const struct parameter *parameter,
                                    struct error *err)
{
    bool used = false;
    for (size_t side = 0; side < session->side_count; side++)
        used |= recipe_uses(&session->sides[side].recipes[index], parameter->placeholder);
    return used || error_input(err, "--param %s changes nothing: put %s in the command", parameter->name,
                               parameter->placeholder);
}

/* Of the recipe with this index, on every side. `names` holds those of the first side. */
static bool add_subjects(struct session *session, size_t index, struct name_set *names, struct error *err)
{
    struct scan *scan = &session->scans[index];
    bool ok = scan_parse(scan, &session->sides[0].recipes[index].parameters, err);
    for (size_t i = 0; ok && i < scan->parameters.count; i++)
        ok = check_parameter_is_used(session, index, &scan->parameters.items[i], err);
    for (size_t i = 0; ok && i < scan->combinations * session->side_count; i++) {
        size_t side = i % session->side_count, known = names->names.count;
        const struct recipe *recipe = &session->sides[side].recipes[index];
        struct subject *subject = PUSH(session->subjects);
        *subject = (struct subject){.side = &session->side_states[side]};
        session->setup_varies |=
            scan_affects(scan, recipe->setup) || replayed_setup_varies(&session->sides[side], index);
        ok = workload_make(&subject->workload, &session->sides[side], recipe, scan, i / session->side_count, err);
        if (session->settings->together && !recipe->warmups) /* to see how it behaves alone */
            subject->workload.recipe.warmups = 1;
        session->warmup_count += subject->workload.recipe.warmups;
        if (ok && side == 0 && name_set_add(names, subject->workload.recipe.name) < known)
            ok = error_input(err,
                             "two combinations of parameters are both named '%s'; give a --name that keeps them apart",
                             subject->workload.recipe.name);
    }
    return ok;
}

struct session *session_open(struct launcher *launcher, const struct session_settings *settings,
                             const struct side *sides, size_t side_count, struct error *err)
{
    const struct recipe *first = sides->recipes;
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){launcher,
                                settings,
                                sides,
                                side_count,
                                .scans = xcalloc(sides->recipe_count, sizeof *session->scans),
                                .side_states = xcalloc(side_count, sizeof *session->side_states)};
    struct name_set names = {0};
    bool ok =
        (!settings->together || check_together(settings, sides, side_count, err)) && make_plan(session, first, err);
    for (size_t i = 0; ok && i < sides->recipe_count; i++)
        ok = add_subjects(session, i, &names, err);
    name_set_free(&names);
    if (ok && session_check_rounds(session, 1, err) &&
        collector_open(&session->collector, &session->plan, first, err) && open_profiling(session, err))
        return session;
    session_free(session);
    return NULL;
}

void session_free(struct session *session)
{
    if (!session)
        return;
    for (size_t i = 0; i < session->subjects.count; i++) {
        workload_free(&session->subjects.items[i].workload);
        cached_files_free(&session->subjects.items[i].own_files);
    }
    for (size_t i = 0; i < session->subjects.count; i++)
        resources_free(&session->subjects.items[i].resources);
    for (size_t i = 0; i < session->side_count; i++)
        recorder_free(&session->side_states[i].recorder);
    free(session->side_states);
    free(session->subjects.items);
    free(session->steps.items);
    free(session->orders.items);
    name_set_free(&session->failed);
    sampler_close(session->sampler);
    batch_free(&session->batch);
    file_watch_free(&session->watch);
    collector_free(&session->collector);
    for (size_t i = 0; i < session->sides->recipe_count; i++)
        scan_free(&session->scans[i]);
    free(session->scans);
    plan_free(&session->plan);
    free(session);
}

static char *machine_name(const struct session *session, const struct host *host)
{
    return host_machine_name(host, chosen_machine_name(session->settings->machine, session->collector.machine));
}

char *session_machine(const struct session *session)
{
    struct host host = host_read();
    char *name = machine_name(session, &host);
    host_free(&host);
    return name;
}

static void describe_run(const struct session *session, const struct side *side, const struct host *host,
                         struct run *run)
{
    const struct recipe *recipe = side->recipes;
    run->command = side->recipe_count == 1 ? recipe_command(recipe) : NULL;
    run->machine = machine_name(session, host);
    run->group_size = (int)recipe->group_size;
    replace_text(&run->label, side->label);
    replace_text(&run->source, session->side_count > 1 ? "ab" : "run");
    replace_text(&run->event_expression, session->plan.expression.text);
    replace_text(&run->schedule, event_expression_schedule(&session->plan.expression));
    for (size_t i = 0; i < session->plan.groups.count; i++)
        run_add_event_group(run, session->plan.groups.items[i].text);
    host_record_facts(host, run);
    run_set_fact(run, MEMORY_GRAIN_FACT, exact_number(memory_grain_here()).text);
    if (session->settings->together)
        run_set_fact(run, TOGETHER_FACT, "yes");
    run_set_tags(run, &session->settings->tags);
    const char *const facts[][2] = {{"shell", recipe->shell ? "yes" : NULL},
                                    {"input", recipe->input},
                                    {"pinned_cpus", recipe->cpus},
                                    {"setup", recipe->setup},
                                    {"prepare", recipe->prepare}};
    for (size_t i = 0; side->recipe_count == 1 && i < COUNT_OF(facts); i++) {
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
            run->pairing_uuid = pairing;
            run->pairing_side = (int)i + 1;
            run->side_count = (int)session->side_count;
        }
    }
    git_facts_free(&here);
    host_free(&host);
    for (size_t i = 0; i < session->subjects.count; i++) {
        struct subject *subject = &session->subjects.items[i];
        subject->benchmark = workload_benchmark(&subject->workload, subject->side->recorder.run);
        if (session->collector.type->simulator)
            replace_text(&subject->benchmark->primary_metric, session->collector.type->simulator->metric->name);
    }
    for (size_t side = 0; session->sides->originals && side < session->side_count; side++)
        for (size_t i = 0; i < session->sides->recipe_count; i++)
            name_as_original(session->subjects.items[i * session->side_count + side].benchmark, &session->sides[side],
                             i);
    plan_warmups(session);
}

cpu_set_t session_cpus(const struct session *session)
{
    cpu_set_t used, own;
    memset(&used, session->collector.system_wide ? 0xff : 0, sizeof used);
    sched_getaffinity(0, sizeof own, &own);
    for (size_t i = 0; i < session->subjects.count; i++) {
        const struct workload *workload = &session->subjects.items[i].workload;
        CPU_OR(&used, &used, workload->recipe.cpus ? &workload->cpus : &own);
    }
    return used;
}

size_t session_side_count(const struct session *session)
{
    return session->side_count;
}

struct run *session_run(const struct session *session, size_t side)
{
    return session->side_states[side].recorder.run;
}

size_t session_process_count(const struct session *session)
{
    return session->subjects.count / session->side_count;
}

const struct benchmark *session_process(const struct session *session, size_t side, size_t index)
{
    return session->subjects.items[index * session->side_count + side].benchmark;
}

bool session_is_hopeless(const struct session *session)
{
    bool all = session->settings->together;
    for (size_t first = 0; all && first < session->subjects.count; first += session->side_count) {
        all = conduct_is_hopeless(&session->subjects.items[first].conduct);
        bool candidates = true;
        for (size_t side = 1; side < session->side_count; side++)
            candidates &= conduct_is_hopeless(&session->subjects.items[first + side].conduct);
        all |= candidates;
    }
    return all;
}

static void add_caveat_to_all(struct session *session, enum caveat_kind kind, const char *message)
{
    for (size_t i = 0; i < session->side_count; i++)
        run_add_caveat(session_run(session, i), kind, NULL, NULL, "%s", message);
}

static void judge_activity(struct session *session)
{
    if (!(session->started > 0))
        return;
    double own = cpu_seconds_below(session->launcher->pid) - session->own_cpu_at_start;
    double share = activity_share_since(&session->activity, own);
    if (share <= BUSY_SHARE || session->collector.type->simulator)
        return;
    char *message = xasprintf("other programs kept %.0f%% of the CPUs busy; stop them, or compare with `benchdb ab`, "
                              "whose sides share the noise",
                              share * 100);
    add_caveat_to_all(session, CAVEAT_BUSY_HOST, message);
    free(message);
}

bool session_finish(struct session *session, bool ok, struct error *err)
{
    enum run_state state = ok && !launcher_interruption() ? RUN_COMPLETE : RUN_INTERRUPTED;
    if (!ok && err->status != EXIT_SYSTEM) {
        state = RUN_FAILED;
        struct buffer text = {0}; /* it ends with the workload's stderr, which may be any bytes */
        escape_terminal_lines(&text, err->message);
        add_caveat_to_all(session, CAVEAT_WORKLOAD_FAILED, buffer_text(&text));
        buffer_free(&text);
    }
    for (size_t i = 0; i < session->side_count; i++)
        session_run(session, i)->state = state;
    judge_activity(session);
    settle_profiles(session);
    compare_exits(session);
    for (size_t i = 0; session->settings->together && i < session->subjects.count; i++)
        conduct_judge(&session->subjects.items[i].conduct, session->subjects.items[i].benchmark);

    struct error later;
    session->saved = sink_finish(session->sink, &later);
    if (!session->saved)
        *err = later;
    ok = ok && session->saved;
    if (!clean_up(session, ok ? err : &later) && ok)
        return error_prefix(err, "after storing run %lld", (long long)session_run(session, 0)->id);
    return ok;
}

bool session_was_saved(const struct session *session)
{
    return session->saved;
}
