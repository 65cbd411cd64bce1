#include "output/result_words.h"

#include <math.h>
#include <stdio.h>

enum { EXPLAINED_BENCHMARKS = 3 };

struct number_text confidence_text(double confidence)
{
    struct number_text out;
    int digits = 3 + (int)floor(-log10(1 - confidence) - 1); /* enough that it never reads 100% */
    snprintf(out.text, sizeof out.text, "%.*g%%", digits, 100 * confidence);
    return out;
}

struct number_text estimate_text(const struct judgement *judgement)
{
    return isnan(judgement->ratio.estimate) ? (struct number_text){"from 0"} : change_text(judgement->ratio.estimate);
}

char *interval_text(const struct judgement *judgement)
{
    bool has_interval =
        isfinite(judgement->ratio.low) && isfinite(judgement->ratio.high) && judgement->value[BASE] != 0;
    /* Around a time below the kernel's tick, the ends of the interval are thousands of percent apart. */
    bool says_nothing = judgement->verdict == VERDICT_INCONCLUSIVE && judgement->ratio.low > 0 &&
                        judgement->ratio.high > 1000 * judgement->ratio.low;
    if (!has_interval || says_nothing)
        return NULL;
    return xasprintf("%s to %s", change_text(judgement->ratio.low).text, change_text(judgement->ratio.high).text);
}

static bool has_several_benchmarks(const struct comparison *comparison)
{
    const struct match *matches = comparison->matches.items;
    return comparison->matches.count &&
           matches->benchmark[BASE] != matches[comparison->matches.count - 1].benchmark[BASE];
}

void say_remarks(const struct comparison *comparison, void (*say)(void *context, const char *label, const char *text),
                 void *context)
{
    /* They are causes of the time, and would seem to explain a verdict on another metric. */
    size_t room = same_text(comparison->metric, metric_wall_time.name) ? EXPLAINED_BENCHMARKS : 0;
    for (size_t i = 0; i < comparison->matches.count && room; i++) {
        const struct match *match = &comparison->matches.items[i];
        if (!match->why)
            continue;
        char *text = has_several_benchmarks(comparison) ? xasprintf("%s: %s", match->title, match->why) : NULL;
        say(context, "Why", text ? text : match->why);
        free(text);
        room--;
    }
    for (size_t i = 0; i < comparison->differences.count; i++) {
        const struct difference *difference = &comparison->differences.items[i];
        const char *base = difference->value[BASE], *candidate = difference->value[CANDIDATE];
        int longest = strstr(difference->key, "hash") ? 12 : 200;
        char *text = xasprintf("%s %.*s -> %.*s", difference->key, longest, base ? base : "(none)", longest,
                               candidate ? candidate : "(none)");
        say(context, "Differs", text);
        free(text);
    }
}
