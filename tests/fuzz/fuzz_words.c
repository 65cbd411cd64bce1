/* Command lines: words that are joined split into the same words again. */
#include <string.h>

#include "plan/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = xstrndup((const char *)data, size);
    struct strings words = {0}, again = {0};
    struct error err;
    if (split_words(text, &words, &err)) {
        char *line = join_words(&words);
        if (!split_words(line, &again, &err) || again.count != words.count)
            abort();
        for (size_t i = 0; i < words.count; i++) {
            if (strcmp(words.items[i], again.items[i]) != 0)
                abort();
        }
        free(line);
    }
    strings_free(&words);
    strings_free(&again);
    free(text);
    return 0;
}
