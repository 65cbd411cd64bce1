/* Masking: a secret on a line of its own never survives, whatever is around it, and words stay as many. */
#include "base/secrets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char secret[] = "Zq7-learned-Xw9";
    struct strings given = {0}, words = {0}, safe_words = {0};
    strings_add(&given, "--password");
    strings_add(&given, secret);
    learn_secrets(&given);

    char *text = xstrndup((const char *)data, size), *around = xasprintf("%s\n%s\n%s", text, secret, text);
    char *results[] = {masked(text), masked(around), masked_output(around, true), masked_value(text, around)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (strstr(results[i], secret))
            abort();
        free(results[i]);
    }
    strings_split(&words, text, '\n');
    mask_words(&words, &safe_words);
    if (safe_words.count != words.count)
        abort();
    strings_free(&given);
    strings_free(&words);
    strings_free(&safe_words);
    free(around);
    free(text);
    return 0;
}
