/* Turns a command's option tables into argp's, and checks every value in one place. */
#include <argp.h>
#include <errno.h>
#include <string.h>

#include "base/buffer.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/database.h"
#include "cli/hyperfine_flags.h"

enum { FIRST_LONG_KEY = 0x100 };

struct common_options {
    const char *db;
    enum format format;
    bool help;
};

static const char *const format_names[] = {"text", "json", "csv", "markdown", NULL};

static const struct option_spec common_specs[] = {
    {"db", 0, OPTION_TEXT, offsetof(struct common_options, db), "PATH",
     .help = "The database (default: $BENCHDB_DB, else benchdb.db at the root of the git work tree or in this folder)"},
    {"format", 0, OPTION_CHOICE, offsetof(struct common_options, format), "FORMAT",
     "Print text (default), json, csv or markdown", .choices = format_names},
    {"help", 'h', OPTION_FLAG, offsetof(struct common_options, help), .help = "Show this help"},
    {0},
};

struct known_option {
    const struct option_spec *spec;
    void *field;
    int key;
    const char *given; /* its first value */
};

struct parsing {
    struct invocation *call;
    ARRAY(struct known_option) known;
    ARRAY(struct argp_option) for_argp;
    int next_word; /* the first that is not parsed yet */
    bool failed;
    struct error *err;
};

static bool set_choice(const struct option_spec *spec, int *field, const char *text, struct error *err)
{
    struct strings choices = {0};
    for (*field = 0; spec->choices[*field] && strcasecmp(spec->choices[*field], text) != 0; ++*field)
        strings_add(&choices, spec->choices[*field]);
    bool ok = spec->choices[*field] || error_unknown_name(err, spec->name, text, &choices);
    strings_free(&choices);
    return ok;
}

static bool set_percent(const struct option_spec *spec, double *field, const char *text, struct error *err)
{
    size_t length = strlen(text);
    char *digits = xstrndup(text, length - (length && text[length - 1] == '%'));
    bool ok = parse_number(digits, field) && *field >= spec->min && *field <= spec->max;
    free(digits);
    if (!ok)
        return error_input(err, "--%s takes a percentage from %g to %g, not '%s'", spec->name, spec->min, spec->max,
                           text);
    *field /= 100;
    return true;
}

bool set_option(const struct option_spec *spec, void *field, const char *text, struct error *err)
{
    switch (spec->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        break;
    case OPTION_TEXT:
    case OPTION_SIDE_TEXT:
        *(const char **)field = text;
        break;
    case OPTION_LIST:
        strings_add(field, text);
        break;
    case OPTION_INTEGER:
        if (!parse_integer(text, field) || (double)*(int64_t *)field < spec->min ||
            (double)*(int64_t *)field > spec->max)
            return error_input(err, "--%s takes a whole number from %.0f to %.0f, not '%s'", spec->name, spec->min,
                               spec->max, text);
        break;
    case OPTION_PERCENT:
        return set_percent(spec, field, text, err);
    case OPTION_DURATION:
        if (!parse_duration(text, field) || *(double *)field <= 0)
            return error_input(err, "--%s takes a duration above 0 such as 500ms, 10s or 2m, not '%s'", spec->name,
                               text);
        break;
    case OPTION_CHOICE:
        return set_choice(spec, field, text, err);
    }
    return true;
}

static bool says_the_same(const struct known_option *option, const char *text, struct error *err)
{
    const struct option_spec *spec = option->spec;
    union {
        int64_t integer;
        double real;
        int choice;
    } value;
    size_t size = spec->kind == OPTION_CHOICE ? sizeof value.choice : sizeof value;
    bool is_text = spec->kind == OPTION_TEXT || spec->kind == OPTION_SIDE_TEXT;
    if (!is_text && !set_option(spec, &value, text, err))
        return false;
    return (is_text ? same_text(text, option->given) : memcmp(&value, option->field, size) == 0) ||
           error_input(err, "--%s is given twice, as '%s' and as '%s'; it takes one value", spec->name, option->given,
                       text);
}

bool option_was_given(const struct invocation *call, const void *field)
{
    for (size_t i = 0; i < call->given_fields.count; i++)
        if (call->given_fields.items[i] == field)
            return true;
    return false;
}

/* No use of an option replaces an earlier one. */
static bool take_option(struct invocation *call, struct known_option *option, const char *text, struct error *err)
{
    const struct option_spec *spec = option->spec;
    *PUSH(call->given_fields) = option->field;
    if (spec->kind == OPTION_SIDE_TEXT && call->command->has_sides)
        *PUSH(call->side_values) = (struct side_value){spec, option->field, text};
    else if (option->given && spec->kind != OPTION_LIST)
        return says_the_same(option, text, err);
    option->given = text;
    return set_option(spec, option->field, text, err);
}

bool select_side(const struct invocation *call, size_t side, size_t side_count, struct error *err)
{
    for (size_t i = 0; i < call->side_values.count; i++) {
        const struct side_value *value = &call->side_values.items[i];
        size_t uses = 0, earlier = 0;
        bool differ = false;
        for (size_t k = 0; k < call->side_values.count; k++) {
            const struct side_value *other = &call->side_values.items[k];
            if (other->spec != value->spec)
                continue;
            uses++;
            earlier += k < i;
            differ |= !same_text(other->text, value->text);
        }
        if (differ && uses != side_count)
            return error_input(err, "--%s is given %zu times; give it once for all, or once for each of the %zu sides",
                               value->spec->name, uses, side_count);
        if (earlier == side)
            *value->field = value->text;
    }
    return true;
}

static void add_operand(struct invocation *call, const char *word, struct argp_state *state)
{
    strings_add(&call->operands, word);
    if (call->command->operands_end_options) {
        while (state->next < state->argc)
            strings_add(&call->operands, state->argv[state->next++]);
    }
    if (!state->quoted)
        call->operands_before_dashes = call->operands.count;
}

static bool has_optional_value(const struct option_spec *spec)
{
    return spec->kind == OPTION_FLAG && spec->argument && *spec->argument == *OPTIONAL_VALUE("");
}

static error_t take_word(int key, char *argument, struct argp_state *state)
{
    struct parsing *parsing = state->input;
    if (key == ARGP_KEY_ARG) {
        add_operand(parsing->call, argument, state);
        parsing->next_word = state->next;
        return 0;
    }
    for (size_t i = 0; i < parsing->known.count; i++) {
        struct known_option *option = &parsing->known.items[i];
        if (option->key == key) {
            option += has_optional_value(option->spec) && argument;
            parsing->next_word = state->next;
            parsing->failed = !take_option(parsing->call, option, argument, parsing->err);
            return parsing->failed ? EINVAL : 0;
        }
    }
    return ARGP_ERR_UNKNOWN;
}

static void add_group(struct parsing *parsing, const struct option_group *group, int number)
{
    if (group->title)
        *PUSH(parsing->for_argp) = (struct argp_option){.doc = group->title, .group = number};
    for (const struct option_spec *spec = group->specs; spec->name; spec++) {
        int key = spec->letter ? spec->letter : FIRST_LONG_KEY + (int)parsing->known.count;
        *PUSH(parsing->known) = (struct known_option){spec, (char *)group->values + spec->offset, key, NULL};
        bool is_optional = has_optional_value(spec);
        *PUSH(parsing->for_argp) = (struct argp_option){
            spec->name, key,   is_optional ? spec->argument + 1 : spec->argument, is_optional ? OPTION_ARG_OPTIONAL : 0,
            spec->help, number};
    }
}

/* getopt does not say which way a word was wrong. */
static void explain_bad_word(const struct parsing *parsing, const char *word, struct error *err)
{
    char *name = xstrndup(word, strcspn(word, "="));
    struct strings names = {0};
    const struct option_spec *meant = NULL;
    for (size_t i = 0; i < parsing->known.count; i++) {
        const struct option_spec *spec = parsing->known.items[i].spec;
        char *spelled = xasprintf("--%s", spec->name);
        if (strcmp(spelled, name) == 0 || (spec->letter && name[1] == spec->letter && !name[2]))
            meant = spec;
        strings_add(&names, spelled);
        free(spelled);
    }
    const char *advice = strings_contain(&names, "--warmup") ? hyperfine_flag_advice(name) : NULL;
    if (advice && !(meant && meant->argument))
        error_set(err, EXIT_BAD_INPUT, "%s is hyperfine's spelling: %s", word, advice);
    else if (meant)
        error_set(err, EXIT_BAD_INPUT, "--%s %s", meant->name, meant->argument ? "needs a value" : "takes no value");
    else
        error_unknown_name(err, "option", name, &names);
    strings_free(&names);
    free(name);
}

static bool check_operands(const struct invocation *call, struct error *err)
{
    const struct command *command = call->command;
    if (call->operands.count >= command->min_operands && call->operands.count <= command->max_operands)
        return true;
    return error_input(err, "too %s arguments\nusage: benchdb %s [OPTION...] %.*s\n`benchdb %s --help` has examples",
                       call->operands.count < command->min_operands ? "few" : "many", command->name,
                       (int)strcspn(command->usage, "\n"), command->usage, command->name);
}

static void print_help(struct argp argp, const struct command *command)
{
    const char *examples = strstr(command->details, "Example");
    char *name = xasprintf("benchdb %s", command->name);
    char *doc = xasprintf("%s\v%.*s", command->summary, (int)(examples - command->details), command->details);
    /* argp folds the paragraphs to its own width. */
    for (char *c = doc + 1; *c; c++) {
        if (*c == '\n' && c[-1] != '\n' && c[1] > ' ')
            *c = ' ';
    }
    argp.args_doc = *command->usage ? command->usage : NULL;
    argp.doc = doc;
    setenv("ARGP_HELP_FMT", "no-dup-args-note,rmargin=80", 0);
    argp_help(&argp, stdout, ARGP_HELP_SHORT_USAGE | ARGP_HELP_DOC | ARGP_HELP_LONG, name);
    /* Not through argp: a folded example cannot be pasted. */
    printf("%s%s", examples, examples[strlen(examples) - 1] == '\n' ? "" : "\n");
    free(doc);
    free(name);
}

bool parse_options(struct invocation *call, const struct option_group *groups, size_t group_count, struct error *err)
{
    struct common_options common = {.format = call->format};
    struct parsing parsing = {.call = call, .next_word = 1, .err = err};
    for (size_t i = 0; i < group_count; i++)
        add_group(&parsing, &groups[i], (int)i + 1);
    add_group(&parsing, &(struct option_group){"Every command:", common_specs, &common}, -1);
    *PUSH(parsing.for_argp) = (struct argp_option){0};

    const struct argp argp = {.options = parsing.for_argp.items, .parser = take_word};
    bool ok = !argp_parse(&argp, call->argc, call->argv, ARGP_IN_ORDER | ARGP_SILENT, NULL, &parsing);
    if (common.help) {
        print_help(argp, call->command);
        *err = (struct error){.status = EXIT_DONE};
        ok = false;
    } else if (!ok && !parsing.failed) {
        explain_bad_word(&parsing, call->argv[parsing.next_word < call->argc ? parsing.next_word : 0], err);
    }
    free(parsing.known.items);
    free(parsing.for_argp.items);
    call->format = common.format;
    return ok && check_operands(call, err) && locate_database(common.db, &call->db, err);
}
