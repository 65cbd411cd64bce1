#include "cli/given_options.h"

#include "base/number.h"
#include "cli/measuring_options.h"
#include "experiment/line.h"

static void add_given(struct buffer *line, const struct option_spec *spec, const void *field)
{
    char *option = xasprintf("--%s", spec->name);
    if (spec->kind == OPTION_FLAG && *(const bool *)field)
        add_word(line, option);
    else if (spec->kind == OPTION_TEXT || spec->kind == OPTION_SIDE_TEXT)
        add_option(line, option, *(const char *const *)field);
    else if (spec->kind == OPTION_INTEGER)
        add_option(line, option, whole_number(*(const int64_t *)field).text);
    else if (spec->kind == OPTION_DURATION)
        add_duration(line, option, *(const double *)field);
    else if (spec->kind == OPTION_LIST)
        add_each(line, option, field);
    free(option);
}

char *options_over_suite(const struct invocation *call, const struct suite *suite,
                         const struct experiment_settings *settings)
{
    struct buffer line = {0};
    add_option(&line, "--suite", suite->path ? suite->real_path : NULL);
    for (const struct option_spec *spec = measuring_option_group(NULL).specs; spec->name; spec++) {
        const void *field = (const char *)settings + spec->offset;
        if (spec->offset - offsetof(struct experiment_settings, recipe) < sizeof(struct recipe) &&
            option_was_given(call, field))
            add_given(&line, spec, field);
    }
    return buffer_take(&line);
}
