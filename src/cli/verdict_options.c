#include "cli/verdict_options.h"

#include <math.h>

#define SETTING(name) offsetof(struct comparison_settings, name)
#define FIELD(name) offsetof(struct gate_options, name)

struct comparison_settings verdict_defaults(void)
{
    return (struct comparison_settings){.direction = DIRECTION_NONE, .threshold = NAN, .noise = NAN};
}

struct option_group verdict_option_group(struct comparison_settings *settings)
{
    static const struct option_spec specs[] = {
        {"metric", .kind = OPTION_TEXT, SETTING(metric), "NAME",
         "The metric that decides (default: each benchmark's primary one, as a rule wall-time)"},
        {"direction", .kind = OPTION_CHOICE, SETTING(direction), "WAY",
         "Which is better in the metric that decides, lower or higher (default: as recorded, else lower)",
         .choices = direction_choices},
        {"threshold", .kind = OPTION_PERCENT, SETTING(threshold), "PCT",
         "The smallest change that matters (default 1%)", 0, 1000},
        {0},
    };
    return (struct option_group){"Verdict:", specs, settings};
}

struct option_group gate_option_group(struct gate_options *options)
{
    static const struct option_spec specs[] = {
        {"fail-on", .kind = OPTION_TEXT, FIELD(fail_on), "VERDICTS",
         "Exit 1 on `worse` or on `worse,inconclusive`, and if a benchmark was lost or none was compared"},
        {"allow-missing", .kind = OPTION_FLAG, FIELD(allow_missing), NULL,
         "A benchmark that only the base has does not trip the gate"},
        {"all", .kind = OPTION_FLAG, FIELD(every_metric), NULL, "Show every metric, and not only those that decide"},
        {0},
    };
    return (struct option_group){"Gate and output:", specs, options};
}

struct option_group every_metric_option_group(bool *every_metric)
{
    static const struct option_spec specs[] = {
        {"all", .kind = OPTION_FLAG, 0, NULL, "Show every metric of a scan or a suite, and every caveat"},
        {0},
    };
    return (struct option_group){NULL, specs, every_metric};
}

bool parse_fail_on(const char *list, unsigned *fail_on, struct error *err)
{
    if (!list)
        return true;
    struct strings asked = {0};
    struct name_set verdicts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        name_set_add(&verdicts, verdict_names[verdict]);
    strings_split(&asked, list, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < asked.count; i++) {
        size_t verdict = name_set_find(&verdicts, asked.items[i]);
        if (verdict < VERDICT_COUNT)
            *fail_on |= 1U << verdict;
        else
            ok = error_unknown_name(err, "verdict", asked.items[i], &verdicts.names) || error_prefix(err, "--fail-on");
    }
    strings_free(&asked);
    name_set_free(&verdicts);
    return ok;
}

bool apply_gate_options(const struct gate_options *options, struct comparison_settings *settings, struct error *err)
{
    settings->allow_missing = options->allow_missing;
    return parse_fail_on(options->fail_on, &settings->fail_on, err);
}
