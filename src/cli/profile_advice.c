#include "cli/profile_advice.h"

#include "base/escape.h"
#include "base/secrets.h"
#include "experiment/advice.h"
#include "model/together.h"
#include "verdict/functions.h"

/* The call once more, with this option in place of any --together. NULL if a secret would be masked, so that the line
 * would not run. The caller frees it. */
static char *call_with(const struct invocation *call, const char *option)
{
    struct strings words = {0};
    mask_words(&(struct strings){.items = call->argv + 1, .count = call->argc - 1}, &words);
    struct buffer line = {0};
    buffer_printf(&line, "benchdb %s %s", call->command->name, option);
    bool in_options = true, runs = true;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        runs &= same_text(word, call->argv[i + 1]);
        in_options &= !same_text(word, "--");
        if (in_options && strlen(word) > 2 && strncmp(word, "--together", strlen(word)) == 0)
            continue;
        buffer_add_char(&line, ' ');
        escape_shell(&line, word);
    }
    strings_free(&words);
    if (runs)
        return buffer_take(&line);
    buffer_free(&line);
    return NULL;
}

void advise_profiling(const struct invocation *call, struct comparisons *comparisons)
{
    bool wanted = false;
    for (size_t i = 0; i < comparisons->count; i++)
        wanted |= wants_profile(&comparisons->items[i]);
    if (wanted)
        comparisons->items[comparisons->count - 1].profile_command = call_with(call, "--profile");
}

static bool could_run_together(const struct comparison *comparison)
{
    bool could = same_text(comparison->metric, metric_wall_time.name);
    for (size_t i = 0; could && i < comparison->matches.count; i++) {
        const struct benchmark *a = comparison->matches.items[i].benchmark[BASE],
                               *b = comparison->matches.items[i].benchmark[CANDIDATE];
        could = a->kind == BENCHMARK_PHASE ||
                (suits_together(a) && suits_together(b) && !differ_only_in_prepare(a->recipe, b->recipe));
    }
    return could;
}

void advise_together(const struct invocation *call, struct comparisons *comparisons)
{
    struct comparison *unsettled = NULL;
    for (struct comparison *at = comparisons->items; at < comparisons->items + comparisons->count; at++) {
        if (!could_run_together(at))
            return;
        if (caveats_have(&at->caveats, CAVEAT_INCONCLUSIVE) && !caveats_have(&at->caveats, CAVEAT_INTERRUPTED))
            unsettled = at;
    }
    if (!unsettled)
        return;
    char *line = call_with(call, "--together");
    caveats_add(&unsettled->caveats, CAVEAT_INCONCLUSIVE, NULL, NULL,
                "if the sides write no common file and bind no port, running them at once is far sharper: %s",
                line ? line : "add --together");
    free(line);
}

void advise_profiling_stored(struct store *store, const struct comparisons *stored, struct comparisons *shown)
{
    for (size_t i = 0; i < shown->count; i++)
        if (wants_profile(&shown->items[i]))
            shown->items[i].profile_command = line_to_measure_again(store, &stored->items[i], " --profile");
}
