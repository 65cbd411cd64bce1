#include "cli/verdict_options.h"

static bool has_run(const struct run_ids *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

static bool add_run(struct chosen_runs *side, int64_t id, const char *benchmark, struct error *err)
{
    if (has_run(&side->ids, id))
        return error_input(err, "run %lld is named twice on one side", (long long)id);
    if (benchmark && side->benchmark && !same_text(benchmark, side->benchmark))
        return error_input(err, "one side names two benchmarks, '%s' and '%s'", side->benchmark, benchmark);
    side->benchmark = benchmark ? benchmark : side->benchmark;
    *PUSH(side->ids) = id;
    return true;
}

/* A benchmark's name may have commas of its own, so the rest of the list is tried whole before it is cut. */
static bool resolve_side(struct store *store, char *list, struct chosen_runs *side, struct error *err)
{
    while (list) {
        int64_t id;
        const char *benchmark;
        char *comma = NULL;
        if (!resolve_run(store, list, &id, &benchmark, err)) {
            if (err->status != EXIT_BAD_INPUT || !(comma = strchr(list, ',')))
                return false;
            *comma = '\0';
            if (!resolve_run(store, list, &id, &benchmark, err))
                return false;
        }
        if (!add_run(side, id, benchmark, err))
            return false;
        list = comma ? comma + 1 : NULL;
    }
    return true;
}

static bool check_overlap(const struct chosen_runs sides[SIDE_COUNT], struct error *err)
{
    if (sides[BASE].ids.count + sides[CANDIDATE].ids.count == 2 || !same_text(sides[0].benchmark, sides[1].benchmark))
        return true;
    for (size_t i = 0; i < sides[BASE].ids.count; i++)
        if (has_run(&sides[CANDIDATE].ids, sides[BASE].ids.items[i]))
            return error_input(err, "run %lld is on both sides", (long long)sides[BASE].ids.items[i]);
    return true;
}

static bool run_compare(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"noise", .kind = OPTION_PERCENT, offsetof(struct judging_options, settings.noise), "PCT",
         "The drift between runs to allow for, in place of what history shows; 0 treats samples as independent", 0,
         1000},
        {0},
    };
    struct judging_options options = judging_defaults();
    struct option_group groups[] = {
        {NULL, specs, &options}, judging_option_group(&options), gate_option_group(&options)};
    if (!parse_options(call, groups, COUNT_OF(groups), err) || !check_gate_options(&options, err))
        return false;

    struct store *store = open_database(call, STORE_UPDATE, err);
    struct chosen_runs sides[SIDE_COUNT] = {0};
    struct comparison comparison = {0};
    bool ok = store && resolve_side(store, call->operands.items[BASE], &sides[BASE], err) &&
              resolve_side(store, call->operands.items[CANDIDATE], &sides[CANDIDATE], err) &&
              check_overlap(sides, err) && judge_stored_runs(store, sides, &options.settings, &comparison, err) &&
              deliver_verdicts(call, store, &comparison, 1, &options, err);
    comparison_free(&comparison);
    free(sides[BASE].ids.items);
    free(sides[CANDIDATE].ids.items);
    store_close(store);
    return ok;
}

const struct command command_compare = {
    .name = "compare",
    .usage = "RUN_A RUN_B",
    .summary = "Say whether stored run B is better than A, by how much and why",
    .details = "RUN is an id, a label, @ (the latest), @~1 (the one before) or git:REV. RUN:BENCHMARK picks one "
               "benchmark, and 3,5,7 puts several runs on a side.\n\n"
               "Example:\n  benchdb compare before after\n  benchdb compare --fail-on worse git:main @\n"
               "  benchdb compare 3,5,7 4,6,8\n  benchdb compare @:prog/old @:prog/new",
    .min_operands = 2,
    .max_operands = 2,
    .run = run_compare,
};
