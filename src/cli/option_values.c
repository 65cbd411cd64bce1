#include "cli/option_values.h"

static bool parse_again(const struct invocation *call, int argc, char **argv, struct option_group group,
                        struct error *err)
{
    struct command command = *call->command;
    command.min_operands = 0;
    struct invocation again = {&command, argc, argv, .format = call->format};
    bool ok = parse_options(&again, &group, 1, err);
    strings_free(&again.operands);
    free(again.side_values.items);
    free(again.db);
    return ok;
}

bool set_option_value(const struct invocation *call, const struct option_spec *spec, void *values, const char *text,
                      struct error *err)
{
    char *argv[] = {call->argv[0], xasprintf("--db=%s", call->db), xasprintf("--%s=%s", spec->name, text), NULL};
    bool ok = parse_again(call, 3, argv, (struct option_group){NULL, (struct option_spec[]){*spec, {0}}, values}, err);
    free(argv[1]);
    free(argv[2]);
    return ok;
}

void list_given_options(const struct invocation *call, const struct option_group *groups, size_t group_count,
                        struct strings *names)
{
    ARRAY(struct option_spec) specs = {0};
    for (size_t i = 0; i < group_count; i++) {
        for (const struct option_spec *spec = groups[i].specs; spec->name; spec++) {
            struct option_spec mark = {spec->name, spec->letter, OPTION_FLAG, specs.count, .argument = spec->argument};
            *PUSH(specs) = mark;
        }
    }
    *PUSH(specs) = (struct option_spec){0};
    bool *given = xcalloc(specs.count, sizeof *given);
    struct error unused;
    parse_again(call, call->argc, call->argv, (struct option_group){NULL, specs.items, given}, &unused);
    for (size_t i = 0; i < specs.count; i++)
        if (given[i])
            strings_add(names, specs.items[i].name);
    free(given);
    free(specs.items);
}
