#include "cli/profile_advice.h"

#include "base/escape.h"
#include "base/secrets.h"
#include "experiment/advice.h"
#include "verdict/functions.h"

void advise_profiling(const struct invocation *call, struct comparisons *comparisons)
{
    bool wanted = false;
    for (size_t i = 0; i < comparisons->count; i++)
        wanted |= wants_profile(&comparisons->items[i]);
    struct strings words = {0};
    mask_words(&(struct strings){.items = call->argv + 1, .count = call->argc - 1}, &words);
    for (size_t i = 0; i < words.count; i++) /* with a secret masked, the line would not run */
        wanted = wanted && same_text(words.items[i], call->argv[i + 1]);
    if (wanted) {
        struct buffer line = {0};
        buffer_printf(&line, "benchdb %s --profile", call->command->name);
        for (size_t i = 0; i < words.count; i++) {
            buffer_add_char(&line, ' ');
            escape_shell(&line, words.items[i]);
        }
        comparisons->items[comparisons->count - 1].profile_command = buffer_take(&line);
    }
    strings_free(&words);
}

void advise_profiling_stored(struct store *store, const struct comparisons *stored, struct comparisons *shown)
{
    for (size_t i = 0; i < shown->count; i++)
        if (wants_profile(&shown->items[i]))
            shown->items[i].profile_command = line_to_measure_again(store, &stored->items[i], " --profile");
}
