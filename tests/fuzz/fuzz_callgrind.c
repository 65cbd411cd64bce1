/* What callgrind leaves of an execution: its counts, by function too, and its log. */
#include <math.h>

#include "measure/collect/callgrind.h"
#include "measure/collect/callgrind_profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {CALLGRIND_COUNTS "7", CALLGRIND_LOG "7"};
    char *text = xstrndup((const char *)data, size);
    struct buffer files = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer_add(&files, names[i], strlen(names[i]) + 1);
        buffer_add(&files, text, strlen(text) + 1);
    }
    struct callgrind_totals totals = callgrind_add_up(&files);
    if (totals.finished + totals.unfinished != 1)
        abort();
    struct profile *profile = profile_make("", 1);
    callgrind_add_to_profile(&files, profile);
    profile_settle(profile, NAN);
    profile_free(profile);
    buffer_free(&files);
    free(text);
    return 0;
}
