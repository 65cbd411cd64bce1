/* The verdict in a sentence. */
#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "verdict/explanation.h"

static bool is_wall_time(const struct result *result)
{
    return same_text(result->metric.name, metric_wall_time.name) && result->metric.direction == DIRECTION_LOWER;
}

static void add_move(struct buffer *out, const struct result *result, char letter)
{
    const struct judgement *judgement = &result->judgement;
    const struct metric *metric = &result->metric;
    const char *verdict = verdict_names[judgement->verdict];
    struct interval ratio = judgement->ratio;
    if (!(judgement->value[BASE] > 0 && judgement->value[CANDIDATE] > 0 && ratio.low > 0 && isfinite(ratio.high))) {
        buffer_printf(out, "%c's %s is %s against %s, which is %s.", letter, metric->name,
                      scaled_number(judgement->value[CANDIDATE], metric->unit).text,
                      scaled_number(judgement->value[BASE], metric->unit).text, verdict);
        return;
    }
    bool rose = ratio.estimate > 1;
    if (!rose)
        ratio = (struct interval){1 / ratio.estimate, 1 / ratio.high, 1 / ratio.low};
    int digits = ratio.low < 1.01 ? 3 : ratio_digits(ratio.estimate);
    if (is_wall_time(result))
        buffer_printf(out, "%c is %.*fx %s", letter, digits, ratio.estimate, rose ? "slower" : "faster");
    else
        buffer_printf(out, "%c is %.*fx %s in %s (%s)", letter, digits, ratio.estimate, rose ? "higher" : "lower",
                      metric->name, verdict);
    buffer_printf(out, "%s, %.*f to %.*f.", judgement->method == METHOD_PAIRED_MEAN ? " in total" : "", digits,
                  ratio.low, digits, ratio.high);
}

static void add_sole_verdict(struct buffer *out, const struct result *result, double threshold, char letter)
{
    const struct judgement *judgement = &result->judgement;
    const struct interval *ratio = &judgement->ratio;
    if (verdict_is_change(judgement->verdict)) {
        add_move(out, result, letter);
    } else if (judgement->verdict == VERDICT_SAME) {
        buffer_printf(out, "%c is the same as A in %s, to within %g%%.", letter, result->metric.name, 100 * threshold);
    } else {
        buffer_printf(out, "No clear difference in %s between A and %c", result->metric.name, letter);
        if (isfinite(ratio->low) && isfinite(ratio->high))
            buffer_printf(out, ": anywhere from %s to %s", change_text(ratio->low).text, change_text(ratio->high).text);
        buffer_add_char(out, '.');
    }
}

static void add_tally(struct buffer *out, const struct comparison *comparison, char letter)
{
    static const enum verdict order[] = {VERDICT_WORSE, VERDICT_BETTER, VERDICT_SAME, VERDICT_INCONCLUSIVE};
    buffer_printf(out, "%c's %s in %zu benchmarks", letter,
                  comparison->metrics_differ ? "primary metric" : comparison->metric, comparison->deciding.count);
    const char *separator = ": ";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (comparison->tally[order[i]] || order[i] == VERDICT_WORSE) {
            buffer_printf(out, "%s%zu %s", separator, comparison->tally[order[i]], verdict_names[order[i]]);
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
            buffer_printf(out, " Choose another with --metric, such as %s.", result->metric.name);
            return;
        }
    }
}

char *summary_sentence(const struct comparison *comparison)
{
    char letter = comparison->letter;
    struct buffer out = {0};
    const struct caveat *fatal =
        comparison->deciding.count == 1 ? fatal_caveat(comparison, comparison->deciding.items[0]->match) : NULL;
    if (fatal)
        buffer_printf(&out, "No verdict: see %s.", caveat_names[fatal->kind]);
    else if (comparison->deciding.count > 1)
        add_tally(&out, comparison, letter);
    else if (comparison->deciding.count)
        add_sole_verdict(&out, comparison->deciding.items[0], comparison->threshold, letter);
    else
        add_nothing_compared(&out, comparison);
    return buffer_take(&out);
}
