/* A gate passes only what it has judged. */
#include "verdict/explanation.h"

char *gate_reason(const struct comparison *comparison)
{
    const struct comparison_settings *settings = &comparison->settings;
    if (!settings->fail_on)
        return NULL;
    for (enum verdict verdict = VERDICT_COUNT; verdict-- > 0;)
        if (comparison->tally[verdict] && (settings->fail_on & 1U << verdict))
            return xstrdup(verdict_names[verdict]);
    if (!comparison->deciding.count)
        return xstrdup("nothing was compared");
    return comparison->lost.count && !settings->allow_missing ? xstrdup("a benchmark is missing") : NULL;
}
