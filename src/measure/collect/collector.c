#include "measure/collect/collector.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "measure/collect/perf_tool.h"

/* Vendors' events are spelt "unit.mask"; without perf, any other unknown name is taken for a mistake. */
static bool may_be_perfs(const struct event *event)
{
    return strpbrk(event->text, ".*") || strncmp(event->name, "mem:", 4) == 0;
}

/* The first event that the native collector does not know, preferring a likely mistake. */
static const struct event *find_unknown(const struct pmus *pmus, const struct event_expression *expression,
                                        bool *any_hidden)
{
    const struct event *unknown = NULL;
    for (size_t i = 0; i < expression->items.count; i++) {
        const struct event_item *item = &expression->items.items[i];
        for (size_t e = 0; e < item->events.count; e++) {
            struct encoded_event encoded = encode_event(pmus, item, &item->events.items[e]);
            if (encoded.kind == EVENT_UNKNOWN && (!unknown || may_be_perfs(unknown)))
                unknown = &item->events.items[e];
            *any_hidden |= encoded.kind == EVENT_HIDDEN;
            encoded_event_free(&encoded);
        }
    }
    return unknown;
}

static bool error_unknown_event(const struct pmus *pmus, const struct event *event, const char *hint, struct error *err)
{
    struct strings names = {0};
    known_event_names(pmus, &names);
    char *nearest = nearest_names(event->terms ? event->text : event->name, &names);
    error_set(err, EXIT_BAD_INPUT, "unknown event '%.300s'%s", event->text, nearest ? nearest : hint);
    free(nearest);
    strings_free(&names);
    return false;
}

static bool prepare_sets(struct collector *collector, const struct pmus *pmus, const struct plan *plan,
                         const struct collector_type *chosen, struct error *err)
{
    bool any_hidden = false;
    const struct event *unknown = find_unknown(pmus, &plan->expression, &any_hidden);
    if (unknown && chosen == &native_collector)
        return error_unknown_event(pmus, unknown, "; if `perf list` has it, use --collector perf", err);
    bool perf_mounts_tracefs = any_hidden && !chosen && geteuid() == 0;
    collector->type = chosen ? chosen : unknown || perf_mounts_tracefs ? &perf_collector : &native_collector;
    for (size_t i = 0; i < collector->set_count; i++) {
        const struct event *rejected =
            collector->type->prepare(collector, pmus, &plan->groups.items[i], &collector->sets[i]);
        if (rejected)
            return error_unknown_event(pmus, rejected, "; see `benchdb doctor` and `perf list`", err);
    }
    if (unknown && collector->perf_problem && !may_be_perfs(unknown))
        return error_unknown_event(pmus, unknown, "; vendors' events need perf, which cannot be run", err);
    if (!collector->perf_problem || chosen)
        return true;
    collector->type = &native_collector;
    for (size_t i = 0; i < collector->set_count; i++) {
        counter_set_free(&collector->sets[i]);
        collector->sets[i] = (struct counter_set){0};
        native_collector.prepare(collector, pmus, &plan->groups.items[i], &collector->sets[i]);
    }
    return true;
}

static bool find_type(const char *name, const struct collector_type **type, struct error *err)
{
    static const struct collector_type *const types[] = {&native_collector, &perf_collector, &valgrind_collector};
    struct strings names = {0};
    strings_add(&names, "auto");
    for (size_t i = 0; i < COUNT_OF(types); i++)
        strings_add(&names, types[i]->name);
    int index = name ? name_index((const char *const *)names.items, name, -1) : 0;
    *type = index > 0 ? types[index - 1] : NULL;
    bool ok = index >= 0 || error_unknown_name(err, "collector", name, &names);
    strings_free(&names);
    return ok;
}

const struct simulator *recipe_simulator(const struct recipe *recipe)
{
    const struct collector_type *type;
    struct error reported_later;
    find_type(recipe->collector, &type, &reported_later);
    return type ? type->simulator : NULL;
}

bool collector_open(struct collector *collector, const struct plan *plan, const struct recipe *recipe,
                    struct error *err)
{
    bool system_wide = recipe->system_wide || recipe->energy;
    *collector = (struct collector){.system_wide = system_wide, .counts_whole_host = system_wide};
    collector->set_count = plan->groups.count;
    collector->sets = xcalloc(collector->set_count, sizeof *collector->sets);
    const struct collector_type *chosen = NULL;
    if (!find_type(recipe->collector, &chosen, err))
        return false;
    if (chosen && chosen->simulator) {
        collector->type = chosen;
        return chosen->simulator->open(collector, recipe, err);
    }
    struct pmus pmus = pmus_read();
    bool ok = prepare_sets(collector, &pmus, plan, chosen, err);
    pmus_free(&pmus);
    return ok;
}

void collector_free(struct collector *collector)
{
    for (size_t i = 0; i < collector->set_count; i++)
        counter_set_free(&collector->sets[i]);
    for (size_t i = 0; i < collector->held_fds.count; i++)
        close(collector->held_fds.items[i]);
    free(collector->sets);
    free(collector->held_fds.items);
    free(collector->perf_problem);
    free(collector->scratch);
    free(collector->machine);
    strings_free(&collector->wrapper);
    strings_free(&collector->denied);
    strings_free(&collector->hidden);
}
