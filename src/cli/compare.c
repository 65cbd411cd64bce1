#include "cli/database.h"
#include "cli/verdict_options.h"
#include "experiment/ab.h"
#include "experiment/judging.h"

static bool run_compare(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"noise", .kind = OPTION_PERCENT, offsetof(struct comparison_settings, noise), "PCT",
         "The drift between runs to allow for, in place of what history shows; 0 treats samples as independent", 0,
         1000},
        {0},
    };
    static const struct option_spec choices[] = {
        {"machine", .kind = OPTION_TEXT, 0, "NAME", "Whose runs git:REV means, where both sides have several machines"},
        {0},
    };
    const char *machine = NULL;
    struct comparison_settings settings = verdict_defaults();
    struct gate_options gate = {0};
    struct option_group groups[] = {{NULL, specs, &settings},
                                    {NULL, choices, (void *)&machine},
                                    verdict_option_group(&settings),
                                    gate_option_group(&gate)};
    if (!parse_options(call, groups, COUNT_OF(groups), err) || !apply_gate_options(&gate, &settings, err))
        return false;

    struct store *store = open_database(call, STORE_UPDATE, err);
    struct comparisons comparisons = {0};
    struct strings lists = {0};
    settings.candidates = call->operands.count - 1;
    bool ok = store;
    for (size_t i = 1; ok && i < call->operands.count; i++) {
        struct chosen_runs sides[SIDE_COUNT] = {0};
        strings_add(&lists, call->operands.items[0]); /* a copy, since it gets cut up */
        ok = resolve_sides(store, (char *[]){lists.items[i - 1], call->operands.items[i]}, machine, sides, err) &&
             judge_stored_runs(store, sides, &settings, &comparisons, err);
        free(sides[BASE].ids.items);
        free(sides[CANDIDATE].ids.items);
    }
    ok = ok && deliver_verdicts(store, &comparisons, call->format, gate.every_metric, &call->gate_tripped, err);
    comparisons_free(&comparisons);
    strings_free(&lists);
    store_close(store);
    return ok;
}

const struct command command_compare = {
    .name = "compare",
    .usage = "RUN_A RUN_B...",
    .summary = "Say whether stored run B is better than A, by how much and why",
    .details = "RUN is an id, a label, @ (the latest), @~1 (the one before) or git:REV. RUN:BENCHMARK picks one "
               "benchmark, and 3,5,7 puts several runs on a side. Three or more sides are ranked.\n\n"
               "Example:\n  benchdb compare before after\n  benchdb compare --fail-on worse git:main @\n"
               "  benchdb compare 3,5,7 4,6,8\n  benchdb compare @:prog/old @:prog/new",
    .min_operands = 2,
    .max_operands = MOST_SIDES,
    .run = run_compare,
};
