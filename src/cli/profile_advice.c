#include "cli/profile_advice.h"

#include "base/escape.h"
#include "base/secrets.h"
#include "verdict/functions.h"

void advise_profiling(const struct invocation *call, struct comparisons *comparisons)
{
    bool wanted = false;
    for (size_t i = 0; i < comparisons->count; i++) {
        wanted |= wants_profile(&comparisons->items[i]);
        replace_text(&comparisons->items[i].profile_command, NULL);
    }
    struct strings words = {0};
    mask_words(&(struct strings){.items = call->argv + 1, .count = call->argc - 1}, &words);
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
