/* command.h: what every command shares: its description, its options and its messages. */
#ifndef BENCHDB_CLI_COMMAND_H
#define BENCHDB_CLI_COMMAND_H

#include <stddef.h>

#include "base/error.h"
#include "base/names.h"
#include "output/notice.h"
#include "output/style.h"

/* One use of an option that each side may have its own value of. */
struct side_value {
    const struct option_spec *spec;
    const char **field, *text;
};

/* One use of a command. */
struct invocation {
    const struct command *command;
    int argc;
    char **argv;

    /* Filled by parse_options. */
    struct strings operands;
    size_t operands_before_dashes; /* how many came before "--": all, if there was none */
    char *db;                      /* the path of the database */
    enum format format;            /* --format; holds the command's default before */
    ARRAY(struct side_value) side_values;
    ARRAY(const void *) given_fields; /* of the options that were given */

    /* Set by the command. */
    bool gate_tripped;      /* exit 1 */
    bool gate_cannot_judge; /* exit 5 */
    int signal;             /* the signal to end with, once everything is saved and printed */
};

struct command {
    const char *name;
    const char *usage;   /* what follows "[OPTION...]"; a line for each form */
    const char *summary; /* one line for the list of commands */
    const char *details; /* printed below the options; ends with "Example:" and one or more */
    size_t min_operands, max_operands;
    bool operands_end_options; /* the first operand starts a command line whose options are its own */
    bool has_sides;            /* it calls select_side */
    bool (*run)(struct invocation *call, struct error *err);
};

#define ANY_NUMBER SIZE_MAX

/* The type of the field that each kind fills. A field keeps its value when its option is not given. */
enum option_kind {
    OPTION_FLAG,      /* bool */
    OPTION_TEXT,      /* const char *, pointing into argv */
    OPTION_SIDE_TEXT, /* the same, and may be given once for each side: see select_side */
    OPTION_LIST,      /* struct strings, an item for each use; the command frees it */
    OPTION_INTEGER,   /* int64_t, from min to max */
    OPTION_PERCENT,   /* double, as a fraction: "5" and "5%" give 0.05; min and max are in percent */
    OPTION_DURATION,  /* double, in seconds, above 0 */
    OPTION_CHOICE,    /* int or enum: the index in choices */
};

/* As a flag's argument: the flag may have "=VALUE", and then stands for the next option of its table. */
#define OPTIONAL_VALUE(name) "?" name

struct option_spec {
    const char *name;
    char letter;
    enum option_kind kind;
    size_t offset;        /* of its field in the group's values */
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;
    double min, max;
    const char *const *choices; /* ends with NULL */
};

struct option_group {
    const char *title;               /* a heading in the help, or NULL */
    const struct option_spec *specs; /* ends with a NULL name */
    void *values;
};

/* Parses these groups, --db, --format and --help, and checks the number of operands. After printing the help it fails
 * with the status EXIT_DONE, so a command only has to return. */
bool parse_options(struct invocation *call, const struct option_group *groups, size_t group_count, struct error *err);
bool option_was_given(const struct invocation *call, const void *field);
/* Checks a value and stores it in the option's field, as parse_options does. */
bool set_option(const struct option_spec *spec, void *field, const char *text, struct error *err);
/* Puts that side's values into the fields of kind OPTION_SIDE_TEXT. Fails unless each was given once for all sides or
 * once for each. */
bool select_side(const struct invocation *call, size_t side, size_t side_count, struct error *err);

#endif
