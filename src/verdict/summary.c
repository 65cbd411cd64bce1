/* The verdict in a sentence. */
#include <math.h>

#include "output/comparison.h"

struct number_text change_text(double ratio)
{
    struct number_text out = {"?"};
    if (!isfinite(ratio))
        return out;
    double percent = 100 * (ratio - 1);
    int digits = (ratio > 0 && ratio < 0.01) || fabs(percent) < 0.1 ? 2 : fabs(percent) < 1000;
    if (ratio == 1)
        snprintf(out.text, sizeof out.text, "0.0%%");
    else if (fabs(percent) < 1e7)
        snprintf(out.text, sizeof out.text, "%+.*f%%", digits, percent);
    else
        snprintf(out.text, sizeof out.text, "%+.1e%%", percent);
    return out;
}

static bool is_wall_time(const struct contrast *contrast)
{
    return same_text(contrast->metric.name, metric_wall_time.name) && contrast->metric.direction == DIRECTION_LOWER;
}

static void add_move(struct buffer *out, const struct contrast *contrast, char letter)
{
    const struct outcome *outcome = &contrast->outcome;
    const struct metric *metric = &contrast->metric;
    const char *judgement = verdict_name(outcome->verdict);
    struct interval ratio = outcome->ratio;
    if (!(outcome->median[BASE] > 0 && outcome->median[CANDIDATE] > 0 && ratio.low > 0 && isfinite(ratio.high))) {
        buffer_printf(out, "%c's %s is %s against %s, which is %s.", letter, metric->name,
                      scaled_number(outcome->median[CANDIDATE], metric->unit).text,
                      scaled_number(outcome->median[BASE], metric->unit).text, judgement);
        return;
    }
    bool rose = ratio.estimate > 1;
    if (!rose)
        ratio = (struct interval){1 / ratio.estimate, 1 / ratio.high, 1 / ratio.low};
    int digits = ratio.low < 1.01 || ratio.estimate < 1.05 ? 3 : ratio.estimate < 10 ? 2 : ratio.estimate < 100;
    if (is_wall_time(contrast))
        buffer_printf(out, "%c is %.*fx %s", letter, digits, ratio.estimate, rose ? "slower" : "faster");
    else
        buffer_printf(out, "%c is %.*fx %s in %s (%s)", letter, digits, ratio.estimate, rose ? "higher" : "lower",
                      metric->name, judgement);
    buffer_printf(out, "%s, %.*f to %.*f.", outcome->method == METHOD_PAIRED_MEAN ? " on average" : "", digits,
                  ratio.low, digits, ratio.high);
}

static void add_sole_verdict(struct buffer *out, const struct contrast *contrast, double threshold, char letter)
{
    const struct outcome *outcome = &contrast->outcome;
    const struct interval *ratio = &outcome->ratio;
    if (verdict_is_change(outcome->verdict)) {
        add_move(out, contrast, letter);
    } else if (outcome->verdict == VERDICT_SAME) {
        buffer_printf(out, "%c is the same as A in %s, to within %g%%.", letter, contrast->metric.name,
                      100 * threshold);
    } else {
        buffer_printf(out, "No clear difference in %s between A and %c", contrast->metric.name, letter);
        if (isfinite(ratio->low) && isfinite(ratio->high))
            buffer_printf(out, ": anywhere from %s to %s", change_text(ratio->low).text, change_text(ratio->high).text);
        buffer_add_char(out, '.');
    }
}

static void add_tally(struct buffer *out, const struct comparison *comparison, char letter)
{
    static const enum verdict order[] = {VERDICT_WORSE, VERDICT_BETTER, VERDICT_SAME, VERDICT_INCONCLUSIVE};
    buffer_printf(out, "%c's %s in %zu benchmarks", letter, comparison->metric, comparison->deciding.count);
    const char *separator = ": ";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (comparison->tally[order[i]] || order[i] == VERDICT_WORSE) {
            buffer_printf(out, "%s%zu %s", separator, comparison->tally[order[i]], verdict_name(order[i]));
            separator = ", ";
        }
    }
    if (isfinite(comparison->geomean))
        buffer_printf(out, "; geometric mean %s", change_text(comparison->geomean).text);
    buffer_add_char(out, '.');
}

static void add_nothing_compared(struct buffer *out, const struct comparison *comparison)
{
    if (!comparison->matches.count) {
        buffer_add_text(out, "No verdict: the two sides have no benchmark in common.");
        return;
    }
    buffer_printf(out, "No verdict: no benchmark has %s on both sides.", comparison->metric);
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        if (!result->match->wraps_harness) {
            buffer_printf(out, " Choose another with --metric, such as %s.", result->contrast.metric.name);
            return;
        }
    }
}

char *summary_sentence(const struct comparison *comparison, char letter)
{
    struct buffer out = {0};
    if (comparison->deciding.count > 1)
        add_tally(&out, comparison, letter);
    else if (comparison->deciding.count)
        add_sole_verdict(&out, comparison->deciding.items[0], comparison->settings.threshold, letter);
    else
        add_nothing_compared(&out, comparison);
    return buffer_take(&out);
}
